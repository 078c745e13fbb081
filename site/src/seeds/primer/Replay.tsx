import { useState } from "preact/hooks";
import { FitPlot } from "../../figures/FitPlot";
import { FitLine } from "../../grid/FitCard";
import { score } from "../../network/network";
import { unpackFloats } from "../../network/packed";
import { Slider } from "../controls";
import { data, story } from "../state";
import { good, line, test } from "./examples";

const { epochs, frames } = data.primer;

/** Two seeds' training, side by side. */
export function Replay() {
  const [frame, setFrame] = useState(0);
  return (
    <>
      <div class="twins">
        {[line, good].map((fit, place) => {
          const weights = unpackFloats(frames[frame][place]);
          const label = `Seed ${fit.seed} after ${epochs[frame]} epochs`;
          const task = { ...story, epochs: epochs[frame] || story.epochs };
          return (
            <div key={fit.seed}>
              <FitPlot label={label} weights={weights} knots={story.knots} />
              <FitLine task={task} fit={{ ...fit, f1: score(weights, test).f1 }} />
            </div>
          );
        })}
      </div>
      <Slider
        label="Epochs of training"
        value={frame}
        max={epochs.length - 1}
        shown={epochs[frame]}
        onInput={setFrame}
      />
    </>
  );
}
