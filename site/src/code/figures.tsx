/** The workbench on any page. build/sitegen/figures/code.py declares these figures. */
import { useState } from "preact/hooks";
import { Bench } from "./Bench";
import type { Config, Doc } from "./config";
import { Session } from "./session";

/** Python is not downloaded until the reader turns to the figure. */
function Placed({ config, doc }: { config: Config; doc: Doc }) {
  const [session] = useState(() => new Session(config, doc));
  const untouched = !session.run.value && session.state.value === "loading";
  return (
    <div class="code-placed" data-state={untouched ? "idle" : session.state.value}>
      <Bench session={session} />
    </div>
  );
}

export { Placed as CodeEditor, Placed as CodeExercise };
