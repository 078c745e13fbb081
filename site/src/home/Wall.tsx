import { useEffect, useState } from "preact/hooks";
import { counted, threePlaces } from "../base/numbers";
import { prefersReducedMotion } from "../base/page";
import { FitPlot } from "../figures/FitPlot";
import { describe } from "../grid/FitCard";
import { axisStart, linkTo, type StoredFit, type Task } from "../grid/fits";
import { ScoreStrip } from "../grid/ScoreStrip";

const BEAT = 900; // milliseconds between seeds

interface Props {
  task: Task;
  tiles: number;
  widths: StoredFit[][]; // the same seeds at each width
}

/** A wall of fits that differ only in their seed. One at a time, each gives way to the next seed. */
export function Wall({ task, tiles, widths }: Props) {
  const [fits, setFits] = useState(widths[0]);
  const [dealt, setDealt] = useState(tiles);
  const [playing, setPlaying] = useState(!prefersReducedMotion());
  const [pointedAt, setPointedAt] = useState(false); // a link must not change under the pointer

  useEffect(() => {
    if (!playing || pointedAt) return;
    const timer = setInterval(() => setDealt((count) => count + 1), BEAT);
    return () => clearInterval(timer);
  }, [playing, pointedAt]);

  const fitAt = (turn: number) => fits[turn % fits.length];
  const kept = Math.min(dealt, fits.length);
  const newest = (dealt - 1) % fits.length;
  return (
    <>
      <div class="row">
        {widths.map((choice) => (
          <button
            key={choice}
            type="button"
            class="button"
            aria-pressed={choice === fits}
            onClick={() => setFits(choice)}
          >
            {counted(choice[0].neurons, "neuron")}
          </button>
        ))}
        <button type="button" class="button pause" onClick={() => setPlaying(!playing)}>
          {playing ? "Pause" : "Play"}
        </button>
      </div>
      <ul
        class="wall"
        onPointerEnter={() => setPointedAt(true)}
        onPointerLeave={() => setPointedAt(false)}
        onFocusIn={() => setPointedAt(true)}
        onFocusOut={() => setPointedAt(false)}
      >
        {Array.from({ length: tiles }, (_, tile) => {
          const turn = dealt - 1 - ((dealt - 1 - tile) % tiles);
          return <Tile key={turn} task={task} fit={fitAt(turn)} newest={turn === dealt - 1} />;
        })}
      </ul>
      <ScoreStrip
        scores={fits.slice(0, kept).map((fit) => fit.f1)}
        newest={newest}
        from={axisStart(widths.flat().map((fit) => fit.f1))}
      />
    </>
  );
}

function Tile({ task, fit, newest }: { task: Task; fit: StoredFit; newest: boolean }) {
  return (
    <li class={newest ? "newest" : undefined}>
      <a href={linkTo(task, fit)}>
        <FitPlot label={describe(fit)} weights={fit.weights} knots={task.knots} />
        <span>
          <span class="muted">seed {fit.seed}</span> <b>{threePlaces(fit.f1)}</b>
        </span>
      </a>
    </li>
  );
}
