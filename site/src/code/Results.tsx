import { useEffect, useRef } from "preact/hooks";
import { downloadCsv } from "../base/download";
import { counted, percent, whole } from "../base/numbers";
import { ComparisonView } from "../compare/ComparisonView";
import { Pictures } from "./Pictures";
import type { Run } from "./run";
import { Swarm } from "./Swarm";
import type { Session } from "./session";
import { describe } from "./settings";

/** Both versions' fits. Before a run, the empty axis and squares show what is to come. */
export function Results({ session }: { session: Session }) {
  const run = session.run.value;
  const settings = run?.settings ?? session.settings.value;
  const [original, yours] = [run?.original.value ?? [], run?.yours.value ?? []];
  const rows = [
    { name: "Yours", fits: yours },
    { name: "Original", fits: original },
  ];
  const comparison = run?.comparison.value;

  // On a narrow screen the results are below the editor, so they come to the reader.
  const card = useRef<HTMLElement>(null);
  const firstDot = run?.state.value === "running" && yours.length > 0 && !session.doc.exercise;
  useEffect(() => {
    const below = (card.current?.getBoundingClientRect().top ?? 0) > innerHeight - 150;
    if (firstDot && below) card.current?.scrollIntoView();
  }, [firstDot]);

  function saveScores(): void {
    const lines = Object.entries({ original, yours }).flatMap(([version, fits]) =>
      fits.map(({ seed, f1 }) => [version, seed, f1]),
    );
    downloadCsv("your-code-fits.csv", ["version", "seed", "f1"], lines);
  }

  return (
    <section
      ref={card}
      class="card code-results"
      aria-label="Results"
      data-stale={session.stale.value}
    >
      {session.stale.value ? (
        <p class="code-heading code-notice">These fits are from before your last change.</p>
      ) : (
        !comparison && (
          <p class="code-heading muted">
            {run ? "The fits so far" : "Press Run to train both versions."}
          </p>
        )
      )}
      <Swarm rows={rows} good={session.config.good} />
      <Pictures rows={rows} settings={settings} backdrop={run?.backdrop.value} />
      {comparison && <ComparisonView comparison={comparison} />}
      <div class="code-foot">
        <span class="muted">Data and training: {describe(settings, session.config)}.</span>
        <button
          type="button"
          class="button"
          disabled={!original.length && !yours.length}
          onClick={saveScores}
        >
          Download CSV
        </button>
      </div>
    </section>
  );
}

/** One line on what Python is doing. */
export function Status({ session }: { session: Session }) {
  return (
    <span class="code-status muted" role="status">
      {statusOf(session, session.run.value)}
    </span>
  );
}

function statusOf({ pool, doc }: Session, run?: Run): string {
  const state = run?.state.value;
  if (run && state === "stopped") return `Stopped after ${counted(run.yours.value.length, "fit")}.`;
  if (state === "error" || pool.failure.value) return "";
  if (state === "done") return "Done.";
  const share = pool.downloaded.value;
  if (!pool.ready.value && share >= 1) return "Starting Python…";
  if (!pool.ready.value) return share || run ? `Downloading Python: ${percent(share)}` : "";
  if (!run) return "Python is ready.";
  if (doc.exercise?.trains === false) return "Checking…";
  return `${whole(run.yours.value.length)} of ${counted(run.settings.seeds, "seed")}…`;
}
