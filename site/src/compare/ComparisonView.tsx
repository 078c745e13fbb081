import { useState } from "preact/hooks";
import { percent, threePlaces, whole } from "../base/numbers";
import { AcrossAxis } from "../figures/axis";
import type { Comparison, Summary } from "./comparison";
import "./compare.css";

const at = (chance: number) => `${100 * chance}%`;
const CHANCES = { at, ticks: [0, 0.25, 0.5, 0.75, 1] };

/** Two methods side by side: the verdict, the chance behind it, and a sentence for a report. */
export function ComparisonView({ comparison }: { comparison: Comparison }) {
  const { a, b, good, chance, winner, verdict, sentence } = comparison;
  const interval = `95% interval ${comparison.interval}`;
  return (
    <div class="comparison" data-winner={winner ?? "none"}>
      <p class="comparison-verdict">{verdict}</p>
      <div class="comparison-chance">
        <p>
          A fit of {a.name} beats a fit of {b.name} <b>{percent(chance.estimate)}</b> of the time (
          {interval}).{" "}
          <span class="muted">
            {winner
              ? "The interval leaves out 50%, so luck is an unlikely cause."
              : "The interval includes 50%, so any difference may be luck."}
          </span>
        </p>
        <svg role="img" aria-label={`${percent(chance.estimate)}, ${interval}`}>
          <AcrossAxis scale={CHANCES} write={(tick) => percent(tick)} />
          <line class="even" x1="50%" x2="50%" y2="100%" />
          <line class="interval" x1={at(chance.low)} x2={at(chance.high)} y1="45%" y2="45%" />
          <circle cx={at(chance.estimate)} cy="45%" r={6} />
        </svg>
      </div>
      <table class="comparison-table">
        <thead>
          <tr>
            <td />
            <th scope="col">Seeds</th>
            <th scope="col">Mean</th>
            <th scope="col">
              <abbr title="The standard deviation over seeds">Spread</abbr>
            </th>
            <th scope="col">{good} or more</th>
          </tr>
        </thead>
        <tbody>
          <Row summary={a} />
          <Row summary={b} />
        </tbody>
      </table>
      <Sentence key={sentence} text={sentence} />
    </div>
  );
}

function Row({ summary: { name, seeds, mean, spread, good } }: { summary: Summary }) {
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>{whole(seeds)}</td>
      <td>{threePlaces(mean)}</td>
      <td>{typeof spread === "number" ? threePlaces(spread) : "–"}</td>
      <td>{percent(good)}</td>
    </tr>
  );
}

function Sentence({ text }: { text: string }) {
  const [outcome, setOutcome] = useState("");
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied.");
    } catch {
      setOutcome("This browser would not copy it. Select the text and copy it yourself.");
    }
  }
  return (
    <details class="comparison-sentence">
      <summary>What to write in a report</summary>
      <p>{text}</p>
      <div class="row">
        <button type="button" class="button" onClick={copy}>
          Copy the text
        </button>
        <span role="status" class="muted">
          {outcome}
        </span>
      </div>
    </details>
  );
}
