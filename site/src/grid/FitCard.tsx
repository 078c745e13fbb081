import { FitPlot } from "../figures/FitPlot";
import type { Sample } from "../network/network";
import { type Loading, linkTo, type StoredFit, type Task } from "./fits";
import "./grid.css";

interface Props {
  task: Task;
  fit?: StoredFit; // absent while it downloads
  note?: string; // said in place of an absent fit
  retry?: Loading["retry"];
  sample?: Sample;
  hideSeed?: boolean; // the story keeps it a secret until the end
  settings?: Record<string, number>; // those that differ from the grid's
}

/** A stored fit over the true boundary, with its score and its way into the lab. */
export function FitCard({ task, fit, note, retry, sample, ...line }: Props) {
  const label = fit ? describe(fit) : "The true boundary";
  return (
    <div class="fit-card">
      <FitPlot label={label} weights={fit?.weights} knots={task.knots} sample={sample} show="all" />
      <p>
        {fit ? <FitLine task={task} fit={fit} {...line} /> : <Wait note={note} retry={retry} />}
      </p>
    </div>
  );
}

export function FitLine({ task, fit, settings, hideSeed }: Props & { fit: StoredFit }) {
  return (
    <span class="fit-line">
      <span>
        <b>F1 {fit.f1.toFixed(3)}</b>{" "}
        <span class="muted">{hideSeed ? `${fit.neurons} neurons` : `seed ${fit.seed}`}</span>
      </span>
      <a href={linkTo(task, fit, settings)}>Open in the lab</a>
    </span>
  );
}

function Wait({ note = "Loading the fit…", retry }: Pick<Props, "note" | "retry">) {
  if (!retry) return <span class="muted">{note}</span>;
  return (
    <span role="alert">
      The fits did not download.{" "}
      <button type="button" class="button" onClick={retry}>
        Try again
      </button>
    </span>
  );
}

export function describe({ neurons, seed, f1 }: StoredFit): string {
  return `Decision regions of ${neurons} neurons from seed ${seed}, with F1 ${f1.toFixed(3)}`;
}
