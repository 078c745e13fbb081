import { useState } from "preact/hooks";
import { fixed } from "../../base/numbers";
import { AcrossAxis, scaleOver, UpAxis } from "../../figures/axis";
import { Figure } from "../parts/Figure";
import "./soft-rank.css";

/** One gene's rank at each importance, among rivals that stand still. See soft_ranks.py. */
export interface SoftRanks {
  rivals: number[];
  importances: number[];
  hard: number[];
  soft: number[];
}

export function SoftRank({ rivals, importances, hard, soft }: SoftRanks) {
  const [at, setAt] = useState(Math.round(0.65 * importances.length));
  const x = scaleOver(importances);
  const y = scaleOver(
    hard.map((rank) => -rank),
    true,
  );
  const line = (ranks: number[]) =>
    ranks.map((rank, place) =>
      [x.at(importances[place]), y.at(-rank)].map((at) => Number.parseFloat(at)),
    );
  const here = x.at(importances[at]);
  return (
    <Figure
      name="soft-rank"
      title="A rank is a staircase. A soft rank has ramps."
      table={() => [
        ["importance", "hard_rank", "soft_rank"],
        importances.map((importance, place) => [importance, hard[place], soft[place]]),
      ]}
      caption={`One gene moves among ${rivals.length} that stand still, and rank 1 is the top. Drag it towards a rival: the true rank gives no warning before it jumps, but the soft rank starts to slide.`}
    >
      <div class="plot">
        <svg role="img" aria-label="The true rank climbs in steps, and the soft rank smoothly.">
          <UpAxis scale={y} write={(tick) => `rank ${-tick}`} />
          <AcrossAxis scale={{ ...x, ticks: rivals }} write={() => "a rival"} />
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
            <polyline class="tone-paper" points={line(hard).join(" ")} />
            <polyline class="tone-far" points={line(soft).join(" ")} />
          </svg>
          <line class="reference" x1={here} x2={here} y2="100%" />
          <circle class="whisker tone-paper" cx={here} cy={y.at(-hard[at])} r={4} />
          <circle class="whisker tone-far" cx={here} cy={y.at(-soft[at])} r={5} />
        </svg>
      </div>
      <input
        type="range"
        aria-label="The gene’s importance"
        aria-valuetext={fixed(importances[at], 2)}
        max={importances.length - 1}
        value={at}
        onInput={({ currentTarget }) => setAt(currentTarget.valueAsNumber)}
      />
      <output class="line">
        <span>Importance {fixed(importances[at], 2)}</span>
        <b>True rank {hard[at]}</b>
        <b class="class-a">Soft rank {fixed(soft[at], 2)}</b>
      </output>
    </Figure>
  );
}
