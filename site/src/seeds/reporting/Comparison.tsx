import { useState } from "preact/hooks";
import { whole } from "../../base/numbers";
import { ComparisonView } from "../../compare/ComparisonView";
import type { Comparison as Compared } from "../../compare/comparison";
import { Slider } from "../sliders";

const OPENING_SEEDS = 5;

/** One comparison, on more and more seeds. */
export function Comparison({ comparisons }: { comparisons: Compared[] }) {
  const opening = comparisons.findLastIndex(({ a }) => a.seeds <= OPENING_SEEDS);
  const [place, setPlace] = useState(opening);
  return (
    <div class="lesson-figure controls">
      <Slider
        label="Seeds of each"
        value={place}
        max={comparisons.length - 1}
        shown={whole(comparisons[place].a.seeds)}
        onInput={setPlace}
      />
      <ComparisonView comparison={comparisons[place]} />
    </div>
  );
}
