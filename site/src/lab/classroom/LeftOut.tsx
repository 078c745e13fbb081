/** Every line and file that is not in the picture of the class, and why. */
import { counted, whole } from "../../base/numbers";
import { quoted } from "../../base/quoted";
import { NO_SEED } from "./entries";
import type { Gathered } from "./gather";

const MOST_LISTED = 500;

interface Props {
  entries: Gathered["leftOut"];
}

/** A chat has a line of names and times for every message. Those must not bury the real faults. */
export function LeftOut({ entries }: Props) {
  const faults = entries.filter(({ problem }) => problem !== NO_SEED);
  const chatter = entries.filter(({ problem }) => problem === NO_SEED);
  return (
    <div class="left-out">
      {faults.length > 0 && (
        <>
          <h4 class="problem">{counted(faults.length, "entry", "entries")} left out</h4>
          <List entries={faults} />
        </>
      )}
      {chatter.length > 0 && (
        <details open={chatter.length <= 5}>
          <summary>{counted(chatter.length, "line")} with no seed</summary>
          <List entries={chatter} />
        </details>
      )}
    </div>
  );
}

function List({ entries }: Props) {
  return (
    <ul tabindex={0}>
      {entries.slice(0, MOST_LISTED).map(({ place, text, problem }, index) => (
        <li key={index}>
          <b>{place}</b>
          {text && `, ${quoted(text.trim())}`}: {problem}
        </li>
      ))}
      {entries.length > MOST_LISTED && <li>And {whole(entries.length - MOST_LISTED)} more.</li>}
    </ul>
  );
}
