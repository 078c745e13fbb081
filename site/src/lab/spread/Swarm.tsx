/** A beeswarm of fits: a row a series, on an axis fitted to the scores. */
import { scaleLinear } from "d3-scale";
import { useMemo, useRef, useState } from "preact/hooks";
import { counted, fixed, span, threePlaces } from "../../base/numbers";
import { farColour } from "../../far-fits/FarMap";
import { AcrossAxis } from "../../figures/axis";
import { useWidth } from "../../figures/Chart";
import { type Fit, isFinished, isOwn, type Series, seriesTitle, worstFirst } from "../state/fits";
import { METRIC_NAMES, PART_NAMES } from "../state/settings";
import { fitName, fits, metric, part, scoreOf, scoresOn, select, selected } from "../state/store";
import { swarmOffsets } from "./swarm-layout";

const SIDE = 20;
const LABEL_HEIGHT = 20;
const AXIS_HEIGHT = 40;
// On two cores, sliding the dots would take a fifth of the processor away from training.
const MOST_ANIMATED = navigator.hardwareConcurrency > 2 ? 200 : 0;
const REACH = 30;

interface Dot {
  fit: Fit;
  row: number;
  x: number;
  y: number;
}

export function Swarm({ series, room = 170 }: { series: Series[]; room?: number }) {
  const holder = useRef<HTMLDivElement>(null);
  const width = useWidth(holder);
  const [hoveredKey, setHoveredKey] = useState<string>();
  const [by, on] = [metric.value, part.value];
  const rowHeight = Math.max(56, room / series.length);
  const bottom = rowHeight * series.length;

  const { scale, dots, radius, marks } = useMemo(() => {
    const scores = series.flatMap(({ fits }) => fits.map(scoreOf));
    const domain = [
      Math.max(0, Math.min(...scores) - 0.001),
      Math.min(1, Math.max(...scores) + 0.001),
    ];
    const scale = scaleLinear(domain, [SIDE, width - SIDE]).nice();
    const most = Math.max(...series.map(({ fits }) => fits.length));
    const radius = Math.max(2, Math.min(5.5, 2.7 * Math.sqrt(rowHeight / most)));
    const dots = series.flatMap(({ fits }, row): Dot[] => {
      const xs = fits.map((fit) => scale(scoreOf(fit)));
      const height = rowHeight - LABEL_HEIGHT - 4;
      const centre = row * rowHeight + LABEL_HEIGHT + height / 2;
      const offsets = swarmOffsets(xs, 2 * radius + 0.5, height);
      return fits.map((fit, index) => ({ fit, row, x: xs[index], y: centre + offsets[index] }));
    });
    const farKeys = fits.peek().flatMap(({ far, key }) => (far ? [key] : []));
    // Kept between renders, so that a hover or a selection does not go over 2,000 dots.
    const marks = (
      <g class={dots.length > MOST_ANIMATED ? undefined : "animated"}>
        {dots.map(({ fit, x, y }) => (
          <circle key={fit.key} class={classOf(fit, farKeys)} cx={x} cy={y} r={radius} />
        ))}
      </g>
    );
    return { scale, dots, radius, marks };
  }, [series, by, on, width, rowHeight]);

  const chosen = dots.find(({ fit }) => fit.key === selected.value?.key);
  const hovered = dots.find(({ fit }) => fit.key === hoveredKey);

  function nearest({ clientX, clientY, currentTarget }: MouseEvent): Dot | undefined {
    const { left, top } = (currentTarget as Element).getBoundingClientRect();
    const distances = dots.map(({ x, y }) => Math.hypot(x + left - clientX, y + top - clientY));
    const least = Math.min(...distances);
    return least < REACH ? dots[distances.indexOf(least)] : undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const from = dots.find(({ fit }) => fit.key === selected.value?.key) ?? dots[0];
    const ranked = worstFirst(series[from.row].fits, scoreOf);
    const place = ranked.indexOf(from.fit);
    const inRow = (row: number) =>
      dots
        .filter((dot) => dot.row === row)
        .sort((a, b) => Math.abs(a.x - from.x) - Math.abs(b.x - from.x))[0]?.fit;
    const moves: Record<string, Fit | undefined> = {
      ArrowLeft: ranked[place - 1],
      ArrowRight: ranked[place + 1],
      ArrowUp: inRow(from.row - 1),
      ArrowDown: inRow(from.row + 1),
      Home: ranked[0],
      End: ranked.at(-1),
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    select(moves[event.key] ?? from.fit);
  }

  const ticks = scale.ticks(Math.min(7, width / 90));
  const places = Math.max(...ticks.map((tick) => String(tick).slice(2).length));
  return (
    <div ref={holder} class="swarm">
      {width > 0 && (
        // biome-ignore lint/a11y/useFocusableInteractive: SVG needs tabindex in lower case
        <svg
          width={width}
          height={bottom + AXIS_HEIGHT}
          viewBox={`0 0 ${width} ${bottom + AXIS_HEIGHT}`}
          tabindex={0}
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: it takes arrow keys
          role="slider"
          aria-label={`${METRIC_NAMES[by]} of each fit. ${series.map((row) => `${seriesTitle(row)}: ${rangeOf(row)}`).join(". ")}. Arrow keys select a fit.`}
          aria-valuemin={0}
          aria-valuemax={1}
          aria-valuenow={chosen ? scoreOf(chosen.fit) : 0}
          aria-valuetext={chosen && `${fitName(chosen.fit)}: ${threePlaces(scoreOf(chosen.fit))}`}
          onKeyDown={onKeyDown}
          onPointerMove={(event) => setHoveredKey(nearest(event)?.fit.key)}
          onPointerLeave={() => setHoveredKey(undefined)}
          onClick={(event) => {
            const dot = nearest(event);
            if (dot) select(dot.fit);
          }}
        >
          <svg height={bottom} aria-hidden="true">
            <AcrossAxis scale={{ at: scale, ticks }} write={(tick) => fixed(tick, places)} rules />
          </svg>
          <text class="axis-title" x={width - SIDE / 2} y={bottom + 34}>
            {METRIC_NAMES[by]} on the {PART_NAMES[on]} points: better →
          </text>
          {series.map((row, index) => (
            <g key={row.key} transform={`translate(0 ${index * rowHeight})`}>
              <rect class="row-band" width={width} height={LABEL_HEIGHT} rx={5} />
              <text class="row-name" x={8} y={14}>
                {seriesTitle(row)}
              </text>
              {(width > 480 || !row.note) && (
                <text class="row-range" x={width - 8} y={14}>
                  {rangeOf(row)}
                </text>
              )}
            </g>
          ))}
          {marks}
          {hovered && <circle class="hovered" cx={hovered.x} cy={hovered.y} r={radius + 2} />}
          {chosen && <circle class="chosen" cx={chosen.x} cy={chosen.y} r={radius + 2} />}
        </svg>
      )}
      {hovered && <Tip dot={hovered} width={width} />}
    </div>
  );
}

function Tip({ dot: { fit, x, y }, width }: { dot: Dot; width: number }) {
  const side = x > width / 2 ? { right: `${width - x + 14}px` } : { left: `${x + 14}px` };
  return (
    <div class="tip" role="tooltip" style={{ top: `${y}px`, ...side }}>
      <b>{fitName(fit)}</b>
      {(["test", "validation", "train"] as const).map((on) => {
        const scores = scoresOn(fit, on);
        return (
          scores && (
            <span key={on}>
              {METRIC_NAMES[metric.value]} on {PART_NAMES[on]}{" "}
              <b>{fixed(scores[metric.value], 4)}</b>
            </span>
          )
        );
      })}
      {!isOwn(fit) && <i>{fit.origin === "link" ? "from a link" : "precomputed"}</i>}
      {!isFinished(fit) && <i>at epoch {fit.epoch}</i>}
    </div>
  );
}

function classOf(fit: Fit, farKeys: string[]): string {
  const kinds = [
    !isOwn(fit) && "stored",
    fit.far && `far ${farColour(farKeys.indexOf(fit.key))}`,
    !isFinished(fit) && "training",
  ];
  return ["dot", ...kinds.filter(Boolean)].join(" ");
}

function rangeOf({ fits }: Series): string {
  return `${counted(fits.length, "fit")}, ${span(fits.map(scoreOf))}`;
}
