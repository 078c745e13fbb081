/** The code page: one workbench, and a button for each file that it can open. */
import { effect } from "@preact/signals";
import { render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import {
  current,
  followAddress,
  link,
  opened,
  pool,
  problems,
  receive,
  sessions,
  show,
} from "./address";
import { Bench } from "./Bench";
import type { Session } from "./session";
import "./page.css";

function Page() {
  const offered = sessions.filter((each) => each !== opened && !each.doc.exercise);
  const { draft } = opened;
  const inUse =
    current.value === opened || draft.code.value !== opened.doc.code || draft.others()[0];
  return (
    <>
      {problems.value.map((problem) => (
        <p key={problem} class="code-notice" role="alert">
          {problem}
        </p>
      ))}
      <Choices name="Examples" choices={inUse ? [...offered, opened] : offered} />
      <Choices name="Exercises" choices={sessions.filter(({ doc }) => doc.exercise)} />
      <Bench key={current.value.doc.id} session={current.value} sharing={{ link, receive }} />
    </>
  );
}

function Choices({ name, choices }: { name: string; choices: Session[] }) {
  const row = useRef<HTMLDivElement>(null);
  // On a phone the row scrolls sideways, and a link may choose a button that is out of sight.
  useEffect(() => {
    const chosen = row.current?.querySelector<HTMLElement>("[aria-pressed=true]");
    if (chosen) row.current?.scrollTo(chosen.offsetLeft - 100, 0);
  }, []);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset's legend cannot sit in the row
    <div ref={row} class="row code-choices" role="group" aria-label={name}>
      <span class="muted">{name}</span>
      {choices.map((session) => (
        <button
          key={session.doc.id}
          type="button"
          class="button"
          aria-pressed={session === current.value}
          data-solved={session.run.value?.outcome.value?.passed}
          onClick={() => show(session)}
        >
          {session.doc.title}
        </button>
      ))}
    </div>
  );
}

const root = document.getElementById("code") as HTMLElement;
void pool.start();
followAddress();
root.replaceChildren();
render(<Page />, root);
effect(() => {
  root.dataset.state = current.value.state.value;
  root.dataset.workersReady = String(pool.ready.value);
});
