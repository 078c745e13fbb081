import { counted, duration, percent, whole } from "../../base/numbers";
import { Button } from "../Button";
import { Card } from "../Card";
import { cancel, progress, run, running } from "../state/run";
import { pool } from "../state/store";

export function ProgressCard() {
  const { total, done, waiting, share, secondsAFit, secondsLeft } = progress.value;
  const { headline, spoken = headline, bar } = status();
  const timed = share > 0;
  return (
    <Card
      title="Progress"
      name="progress"
      help={
        <>
          Python runs inside this page, and is downloaded only once. Networks are trained in batches
          side by side, so the time a model is the total time over the number of models. Cancel
          keeps the fits that have finished.
        </>
      }
    >
      <p class="headline">{headline}</p>
      <p class="visually-hidden" role="status">
        {spoken}
      </p>
      {/* An indeterminate bar has no value at all, so it is another element. */}
      <progress key={bar === undefined} aria-label="Progress" value={bar} />
      <div class="tally">
        <p class="muted">
          {running.value && total > 0 && (
            <span>
              {whole(total - done - waiting)} training, {whole(waiting)} queued
            </span>
          )}
          {timed && <span>{duration(secondsAFit)} a model</span>}
          {timed && running.value && <span>{duration(secondsLeft)} left</span>}
          {!run.value && pool.ready.value > 0 && <span>{counted(pool.ready.value, "worker")}</span>}
        </p>
        <Button onClick={cancel} disabled={!running.value}>
          Cancel
        </Button>
      </div>
    </Card>
  );
}

/** `spoken` changes only now and then, so that a screen reader is not flooded. */
function status(): { headline: string; spoken?: string; bar?: number } {
  const { total, done, share } = progress.value;
  if (pool.failure.value) return { headline: "Python did not load", bar: 0 };
  if (!pool.ready.value) {
    const bar = pool.downloaded.value;
    if (bar >= 1) return { headline: "Starting Python…" };
    return { headline: `Loading Python: ${percent(bar)}`, spoken: "Loading Python", bar };
  }
  const outcome = run.value?.outcome;
  const count = `${whole(done)} of ${counted(total, "fit")}`;
  if (running.value) {
    const spoken = `Training, ${25 * Math.floor(4 * share)}% done`;
    return { headline: `${count} done`, spoken, bar: share };
  }
  if (outcome === "done") {
    return { headline: `${counted(total, "fit")} in ${duration(run.value?.seconds ?? 0)}`, bar: 1 };
  }
  if (outcome && total) return { headline: `Stopped at ${count}`, bar: share };
  return { headline: "Python is ready", bar: 0 };
}
