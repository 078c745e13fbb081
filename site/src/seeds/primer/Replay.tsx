import { useState } from "preact/hooks";
import { FitCard } from "../../grid/FitCard";
import { type PackedFit, type Task, unpackFit } from "../../grid/fits";
import { Slider } from "../sliders";

/** Two seeds' training, side by side. A frame holds both networks at one epoch. */
export function Replay({ task, frames }: { task: Task; frames: PackedFit[][] }) {
  const [frame, setFrame] = useState(0);
  return (
    <div class="lesson-figure">
      <div class="twins">
        {frames[frame].map((fit) => (
          <FitCard key={fit.seed} task={task} fit={unpackFit(fit)} />
        ))}
      </div>
      <Slider
        label="Epochs of training"
        value={frame}
        max={frames.length - 1}
        shown={frames[frame][0].at ?? task.epochs}
        onInput={setFrame}
      />
    </div>
  );
}
