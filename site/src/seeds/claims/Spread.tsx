import { scaleLinear } from "d3-scale";
import { useMemo, useState } from "preact/hooks";
import { fixed, span, whole } from "../../base/numbers";
import { Chart } from "../../figures/Chart";
import { FitCard } from "../../grid/FitCard";
import { axisStart, type Cell, scatter, useFits } from "../../grid/fits";
import { Slider, WidthSlider } from "../sliders";
import type { Boundary } from "./boundaries";

const across = (column: number, place: number) => column + 0.7 * scatter(place);

/** Every fit as a dot, a column a width. The chosen one is drawn beside the chart. */
export function SpreadOn({ boundary }: { boundary: Boundary<Cell> }) {
  const { widths } = boundary;
  const [column, setColumn] = useState(boundary.small);
  const [rank, setRank] = useState(0);
  const ranked = useMemo(
    () => widths.map(({ f1 }) => [...f1.keys()].sort((a, b) => f1[a] - f1[b])),
    [widths],
  );
  const cell = widths[column];
  const place = ranked[column][rank];
  const { fits, failure } = useFits(cell);

  // A few freak failures would flatten the rest, so they sit on the floor, and are counted there.
  const lowestBand = Math.min(...widths.map(({ low }) => low));
  const isFreak = (f1: number) => f1 < lowestBand - (1 - lowestBand) / 2;
  const start = axisStart(widths.flatMap(({ f1 }) => f1.filter((score) => !isFreak(score))));
  const freaks = widths.map(({ f1 }) => f1.filter(isFreak).length);
  const floor = freaks.some(Boolean) ? start - (1 - start) / 10 : start;
  const up = scaleLinear().domain([floor, 1]).clamp(true);

  function pick(x: number, y: number): void {
    const at = Math.round(x);
    if (!widths[at]) return;
    const gaps = ranked[at].map((fit) => Math.abs(Math.max(floor, widths[at].f1[fit]) - y));
    setColumn(at);
    setRank(gaps.reduce((best, gap, next) => (gap < gaps[best] ? next : best), 0));
  }

  const ranges = widths.map(({ neurons, low, high }) => `${neurons}: ${span([low, high])}`);
  return (
    <div class="split clickable">
      <Chart
        label={`F1 of nine fits in ten, by neurons. ${ranges.join("; ")}`}
        height={(width) => (width < 450 ? 220 : 350)}
        across={{
          title: "Neurons",
          scale: scaleLinear().domain([-0.5, widths.length - 0.5]),
          ticks: [...widths.keys()],
          write: (at) => `${widths[at].neurons}`,
        }}
        up={{
          title: "Test F1",
          scale: up,
          ticks: up.ticks(5).filter((tick) => tick >= start),
          write: (f1) => fixed(f1, start < 0.97 ? 2 : 3),
        }}
        onPick={pick}
      >
        {(x, y) => (
          <>
            {widths.map(({ neurons, low, high, f1 }, at) => (
              <g key={neurons} class="purple">
                <rect
                  x={x(at - 0.42)}
                  width={x(0.84) - x(0)}
                  y={y(high)}
                  height={y(low) - y(high)}
                  rx={3}
                  opacity={0.12}
                />
                {/* One path holds all the dots: thousands of circles would slow the sliders. */}
                <path
                  class="line cloud"
                  d={f1.map((score, fit) => `M${x(across(at, fit)) | 0} ${y(score)}h0`).join("")}
                />
                {freaks[at] > 0 && (
                  <text class="label" x={x(at)} y={y(floor) - 10} text-anchor="middle">
                    ↓{whole(freaks[at])}
                  </text>
                )}
              </g>
            ))}
            <circle
              class="orange marked"
              cx={x(across(column, place))}
              cy={y(cell.f1[place])}
              r={6}
            />
          </>
        )}
      </Chart>
      <div class="controls side">
        <FitCard task={boundary} fit={fits?.[place]} failure={failure} />
        <WidthSlider widths={widths} place={column} onInput={setColumn} />
        <Slider
          label="Worst to best"
          value={rank}
          max={cell.f1.length - 1}
          shown={`${whole(rank + 1)} of ${whole(cell.f1.length)}`}
          onInput={setRank}
        />
      </div>
    </div>
  );
}
