import { signal } from "@preact/signals";
import { FitCard } from "../grid/FitCard";
import { axisStart, useFits } from "../grid/fits";
import { ScoreStrip } from "../grid/ScoreStrip";
import { cell, type Outcome, outcomes, task } from "./script";

const NAMES: Record<Outcome, string> = {
  line: "Straight line",
  between: "In between",
  good: "Good fit",
};
const PIPS = ["M0 0h0", "M-5-5h0M5 5h0", "M-5-5h0M0 0h0M5 5h0", "M-5-5h0M5 5h0M5-5h0M-5 5h0"];

/** Every stored seed, in an order of this visit's own. */
const deck = cell.f1
  .map((_, place) => ({ place, luck: Math.random() }))
  .sort((a, b) => a.luck - b.luck)
  .map(({ place }) => place);
const rolls = signal(0);

export function Roll() {
  const { fits, failure } = useFits(cell);
  const rolled = deck.slice(0, rolls.value);
  const newest = rolled.at(-1);
  const roll = (count: number) => {
    rolls.value = rolls.value === deck.length ? 1 : Math.min(deck.length, rolls.value + count);
  };
  return (
    <div class="roll card">
      {newest === undefined ? (
        <FitCard task={task} note="Waiting for your roll" />
      ) : (
        <FitCard task={task} fit={fits?.[newest]} failure={failure} />
      )}
      <div class="roll-side">
        <button type="button" class="button primary large" onClick={() => roll(1)}>
          <svg key={rolls.value} class="die" viewBox="-12 -12 24 24" aria-hidden="true">
            <rect x={-11} y={-11} width={22} height={22} rx={5} />
            <path d={PIPS[(newest ?? 2) % PIPS.length]} />
          </svg>
          Roll a seed
        </button>
        <button type="button" class="button" onClick={() => roll(25)}>
          Roll 25
        </button>
        <dl aria-live="polite">
          {Object.entries(NAMES).map(([outcome, name]) => (
            <div key={outcome} class={outcomes[newest ?? -1] === outcome ? "latest" : undefined}>
              <dt>{name}</dt>
              <dd>{rolled.filter((place) => outcomes[place] === outcome).length}</dd>
            </div>
          ))}
        </dl>
      </div>
      <ScoreStrip scores={rolled.map((place) => cell.f1[place])} from={axisStart(cell.f1)} />
    </div>
  );
}
