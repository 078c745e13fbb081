import { scaleLinear } from "d3-scale";
import { useRef } from "preact/hooks";
import { counted, fixed, span, threePlaces } from "../base/numbers";
import { AcrossAxis } from "../figures/axis";
import { useWidth } from "../figures/Chart";
import { swarmOffsets } from "../lab/spread/swarm-layout";

const ROW = 62;
const LABEL = 18;
const SIDE = 16;

export interface Row {
  name: string;
  fits: { seed: number; f1: number }[];
}

/** A row of dots for each version, on one axis of F1. */
export function Swarm({ rows, good }: { rows: Row[]; good: number }) {
  const holder = useRef<HTMLDivElement>(null);
  const width = useWidth(holder);
  const scores = rows.flatMap(({ fits }) => fits.map(({ f1 }) => f1));
  const least = Math.min(good - 0.02, ...(scores.length ? scores : [0.8]));
  const count = Math.max(2, Math.min(6, width / 80));
  const scale = scaleLinear([least, 1], [SIDE, width - SIDE]).nice(count);
  const ticks = scale.ticks(count);
  const places = ticks[1] - ticks[0] < 0.0099 ? 3 : 2;
  const radius = Math.max(...rows.map(({ fits }) => fits.length)) > 60 ? 2.5 : 4;
  const range = ({ fits }: Row) =>
    fits.length
      ? `${counted(fits.length, "fit")}, ${span(fits.map(({ f1 }) => f1))}`
      : "no fits yet";
  const label = `Test F1. ${rows.map((row) => `${row.name}: ${range(row)}.`).join(" ")}`;

  return (
    <div ref={holder} class="code-swarm">
      <svg style={{ height: `${ROW * rows.length}px` }} role="img" aria-label={label}>
        <AcrossAxis scale={{ at: scale, ticks }} write={(tick) => fixed(tick, places)} />
        {rows.map((row, index) => {
          const xs = row.fits.map(({ f1 }) => scale(f1));
          const offsets = swarmOffsets(xs, 2 * radius, ROW - LABEL - 2);
          return (
            <g key={row.name} data-row={row.name} transform={`translate(0 ${ROW * index})`}>
              <rect width="100%" height={LABEL} rx={5} />
              <text class="name" x={8} y={13}>
                {row.name}
              </text>
              <text x="100%" dx={-8} y={13} text-anchor="end">
                {range(row)}
              </text>
              <line class="good" x1={scale(good)} x2={scale(good)} y1={LABEL} y2={ROW} />
              {row.fits.map(({ seed, f1 }, at) => (
                <circle key={seed} cx={xs[at]} cy={(ROW + LABEL) / 2 + offsets[at]} r={radius}>
                  <title>{`Seed ${seed}: F1 ${threePlaces(f1)}`}</title>
                </circle>
              ))}
            </g>
          );
        })}
      </svg>
      <p class="muted">F1 on the test points, one dot a seed. From the dashes on, a fit is good.</p>
    </div>
  );
}
