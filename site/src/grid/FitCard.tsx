import { counted, fixed, threePlaces } from "../base/numbers";
import { FitPlot } from "../figures/FitPlot";
import type { Sample } from "../network/network";
import { type Loading, linkTo, type StoredFit, type Task } from "./fits";
import "./grid.css";

interface Props {
  task: Task;
  fit?: StoredFit; // absent while it downloads
  note?: string; // said in place of an absent fit
  failure?: Loading["failure"];
  sample?: Sample;
  hideSeed?: boolean; // the story keeps it a secret until the end
  places?: number; // of its F1
}

/** A stored fit over the true boundary, with its score and its way into the lab. */
export function FitCard({ task, fit, note, failure, sample, ...wording }: Props) {
  const label = fit ? describe(fit) : "The true boundary";
  return (
    <div class="fit-card">
      <FitPlot label={label} weights={fit?.weights} knots={task.knots} sample={sample} show="all" />
      <p>{fit ? <FitLine {...{ task, fit, ...wording }} /> : <Wait {...{ note, failure }} />}</p>
    </div>
  );
}

export function FitLine({ task, fit, hideSeed, places = 3 }: Props & { fit: StoredFit }) {
  const link = linkTo(task, fit);
  return (
    <span class="fit-line">
      <span>
        <b>F1 {fixed(fit.f1, places)}</b>{" "}
        <span class="muted">{hideSeed ? counted(fit.neurons, "neuron") : `seed ${fit.seed}`}</span>
      </span>
      {link && <a href={link}>Open in the lab</a>}
    </span>
  );
}

function Wait({ note = "Loading the fit…", failure }: Pick<Props, "note" | "failure">) {
  if (!failure) return <span class="muted">{note}</span>;
  return (
    <span role="alert">
      {failure.message}{" "}
      <button type="button" class="button" onClick={failure.retry}>
        Try again
      </button>
    </span>
  );
}

export function describe({ neurons, seed, f1 }: StoredFit): string {
  return `The fit of ${counted(neurons, "neuron")} from seed ${seed}, with F1 ${threePlaces(f1)}`;
}
