import { useRef } from "preact/hooks";
import type { Exercise } from "./config";
import { Editor } from "./Editor";
import { FileButtons, type Sharing } from "./FileButtons";
import { Output } from "./Output";
import { Results, Status } from "./Results";
import { SettingsFields } from "./SettingsFields";
import type { Session } from "./session";
import "./bench.css";

/** The workbench for one file: the editor and its controls, beside the results. */
export function Bench({ session, sharing }: { session: Session; sharing?: Sharing }) {
  const form = useRef<HTMLFormElement>(null);
  const { doc, draft, running } = session;
  const run = session.run.value;
  const trains = doc.exercise?.trains !== false;
  const warmUp = () => session.pool.failure.value || session.pool.start(); // only Run tries again

  return (
    <div class="code-bench">
      <section class="card code-work" aria-label="Code" onFocusIn={warmUp}>
        <p class="code-about">
          <b>{doc.title}.</b> {doc.about}
        </p>
        {doc.exercise && <Help exercise={doc.exercise} session={session} />}
        {session.notice.value && (
          <p class="code-notice" role="alert">
            {session.notice.value}
          </p>
        )}
        <form
          ref={form}
          class="code-controls"
          onSubmit={(event) => {
            event.preventDefault();
            session.start();
          }}
        >
          <div class="row">
            {/* A button that is truly disabled would lose the keyboard's focus. */}
            <button type="submit" class="button primary" aria-disabled={running}>
              Run
            </button>
            <button
              type="button"
              class="button"
              aria-disabled={!running}
              onClick={() => run?.stop()}
            >
              Stop
            </button>
            <Status session={session} />
          </div>
          {!doc.exercise && <SettingsFields session={session} />}
        </form>
        <Output session={session} />
        <Editor
          draft={draft}
          faultyLine={run?.code === draft.code.value ? run.fault.value?.line : undefined}
          onRun={() => form.current?.requestSubmit()}
        />
        <FileButtons session={session} sharing={sharing} />
      </section>
      {trains && <Results session={session} />}
    </div>
  );
}

function Help({ exercise: { hint, answer }, session }: { exercise: Exercise; session: Session }) {
  return (
    <details class="code-hint">
      <summary>Hint</summary>
      <p>{hint}</p>
      {answer && (
        <button type="button" class="button" onClick={() => session.draft.replace(answer)}>
          Show a model answer
        </button>
      )}
    </details>
  );
}
