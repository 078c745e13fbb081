import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Run } from "./run";
import type { Session } from "./session";

/** What a run has to say: an exercise's outcome, an error, and whatever was printed. */
export function Output({ session }: { session: Session }) {
  const run = session.run.value;
  const outcome = !session.stale.value && run?.outcome.value;
  const failure = session.pool.failure.value;
  const fault =
    run?.fault.value ?? (failure ? { message: `${failure} Run tries again.` } : undefined);
  return (
    <>
      {outcome && outcome.message !== fault?.message && (
        <Said key={outcome.message} kind={outcome.passed ? "solved" : "unsolved"}>
          <b>{outcome.passed ? "Solved." : "Not yet."}</b> {outcome.message}
        </Said>
      )}
      {fault && (
        <Said key={fault.message} kind="fault">
          {fault.seed && <p>From seed {fault.seed}:</p>}
          {fault.traceback && <pre>{fault.traceback}</pre>}
          {fault.line ? <pre class="cause">{fault.message}</pre> : <p>{fault.message}</p>}
          {fault.advice && <p>{fault.advice}</p>}
        </Said>
      )}
      {run && <Printed run={run} />}
    </>
  );
}

function Said({ kind, children }: { kind: string; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    box.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div ref={box} class={`code-said code-${kind}`} role="alert">
      {children}
    </div>
  );
}

function Printed({ run }: { run: Run }) {
  const printed = Object.entries(run.printed.value);
  if (!printed.length) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="code-printed" aria-label="What your code printed" tabIndex={0}>
      {printed.map(([seed, text]) => (
        <div key={seed}>
          <span class="muted">{Number(seed) ? `seed ${seed}` : "check"}</span>
          <pre>{text}</pre>
        </div>
      ))}
      {run.printedTooMuch.value && <p class="muted">More was printed than the page shows.</p>}
    </section>
  );
}
