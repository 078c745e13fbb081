import { scatter } from "./fits";
import "./grid.css";

interface Props {
  scores: number[];
  newest?: number; // the place of the dot to mark; by default the last
  from: number; // where the axis starts
}

/** Fits as dots along an F1 axis. A new dot drops in, and the earlier ones stay put. */
export function ScoreStrip({ scores, from, newest = scores.length - 1 }: Props) {
  const across = (f1: number) => `${8 + (88 * (f1 - from)) / (1 - from)}%`;
  const step = from < 0.45 ? 0.2 : from < 0.7 ? 0.1 : from < 0.94 ? 0.05 : 0.01;
  const count = Math.floor((1 - from) / step + 1e-6) + 1;
  const ticks = Array.from({ length: count }, (_, tick) => 1 - tick * step);
  const [lowest, highest] = [Math.min, Math.max].map((end) =>
    scores.reduce((a, b) => end(a, b), scores[0])?.toFixed(3),
  );
  const label = scores.length ? `${scores.length} fits, with F1 from ${lowest} to ${highest}` : "";
  return (
    <svg class="score-strip" role="img" aria-label={label || "An empty F1 axis"}>
      <text y={35}>F1</text>
      {ticks.map((f1) => (
        <g key={f1}>
          <line x1={across(f1)} x2={across(f1)} y1={4} y2={58} />
          <text x={across(f1)} y={74} text-anchor="middle">
            {Math.abs(f1).toFixed(2)}
          </text>
        </g>
      ))}
      {scores.map((f1, place) => (
        <circle
          key={place}
          class={place === newest ? "newest" : undefined}
          cx={across(f1)}
          cy={31 + 42 * scatter(place)}
          r={place === newest ? 6 : scores.length > 200 ? 2.5 : 4}
        />
      ))}
    </svg>
  );
}
