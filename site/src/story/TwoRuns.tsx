import { FitPlot } from "../figures/FitPlot";
import { FitCard } from "../grid/FitCard";
import { attempts, retry, starts, task } from "./script";

const RUNS = [
  { title: "Earlier", fit: attempts[attempts.length - 1], start: starts[0] },
  { title: "Tonight", fit: retry, start: starts[1] },
];

/** Joshua's last failure and his success, each beside the untrained network that it grew from. */
export function TwoRuns() {
  return (
    <div class="two-runs card">
      {RUNS.map(({ title, fit, start }) => (
        <div key={title}>
          <div class="origin">
            <FitPlot label={`The untrained network from seed ${fit.seed}`} weights={start} />
            <p>
              <b>{title}</b>
              <mark>seed {fit.seed}</mark>
              <span class="muted">started here</span>
            </p>
          </div>
          <p class="arrow muted">↓ {task.epochs} epochs</p>
          <FitCard task={task} fit={fit} hideSeed />
        </div>
      ))}
    </div>
  );
}
