import { whole } from "../../base/numbers";
import type { View } from "../explorer";
import { FeatureButton, Toolbar } from "../parts/choices";
import { type Model, rankIn } from "../study";
import { rankText } from "../words";

const MOST_LABELS = 25;
const ROW = 1.15; // rem, as are the other heights
const TAIL = 3.5;
const UNUSED = 1.6;

interface Props extends View {
  pair: readonly [Model, Model];
  tops: number[][];
}

/** Two top lists, joined by lines. The ranks below them are squeezed in on a log scale. */
export function RankSlopes({ explorer, pair, tops }: Props) {
  const [k, chosen] = [explorer.k.value, explorer.feature.value];
  const { features } = explorer.study;
  const head = ROW * Math.min(k, MOST_LABELS);
  const height = head + TAIL + UNUSED;
  const every = Math.ceil(k / MOST_LABELS);
  function down(rank: number): number {
    if (rank <= k) return (head * (rank - 0.5)) / k;
    if (rank > features.length) return height - UNUSED / 2;
    return head + (TAIL * Math.log(rank / k)) / Math.log(features.length / k);
  }
  const at = (rem: number) => `${(100 * rem) / height}%`;
  const drawn = new Set([...tops.flat(), ...(chosen === null ? [] : [chosen])]);
  // Long names wrap, and the whole drawing stretches to make room for them.
  const longest = Math.max(1, ...[...drawn].map((feature) => features[feature].length));

  function labels(side: number) {
    const model = pair[side];
    const own = chosen === null ? undefined : down(rankIn(model, chosen));
    const named = tops[side].filter(
      (_, place) => place % every === 0 && !(Math.abs(down(place + 1) - (own ?? -9)) < 0.95 * ROW),
    );
    if (chosen !== null) named.push(chosen);
    named.sort((a, b) => down(rankIn(model, a)) - down(rankIn(model, b)));
    return (
      <Toolbar label={`The top of ${model.name}`} class={`labels ${side ? "right" : "left"}`}>
        {named.map((feature) => {
          const rank = rankIn(model, feature);
          return (
            <span key={feature} style={{ top: at(down(rank)) }}>
              <span class="note">{Number.isFinite(rank) && whole(rank)}</span>
              <FeatureButton explorer={explorer} feature={feature} />
            </span>
          );
        })}
      </Toolbar>
    );
  }

  const curves = [...drawn].map((feature) => {
    const ranks = pair.map((model) => rankIn(model, feature));
    const [from, to] = ranks.map((rank) => down(rank));
    const side = ["", "left", "right", "both"][Number(ranks[0] <= k) + 2 * Number(ranks[1] <= k)];
    return (
      <path
        key={feature}
        class={feature === chosen ? "followed" : side}
        d={`M0 ${from}C4 ${from} 6 ${to} 10 ${to}`}
      >
        <title>{`${features[feature]}: ${ranks.map(rankText).join(", then ")}`}</title>
      </path>
    );
  });

  return (
    <div
      class="slopes"
      style={{
        "--rows": `${height}rem`,
        "--wide-lines": Math.ceil(longest / 20),
        "--narrow-lines": Math.ceil(longest / 9),
      }}
    >
      <div class="tail note" style={{ top: at(head), bottom: at(UNUSED) }}>
        {chosen === null && k < features.length && `ranks ${k + 1} to ${whole(features.length)}`}
      </div>
      <div class="unused note" style={{ height: at(UNUSED) }}>
        {chosen === null && "no weight"}
      </div>
      {labels(0)}
      <svg
        viewBox={`0 0 10 ${height}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`Lines from each rank in ${pair[0].name} to the rank in ${pair[1].name}. The CSV lists them.`}
      >
        {curves}
      </svg>
      {labels(1)}
    </div>
  );
}
