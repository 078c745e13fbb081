import * as Plot from "@observablehq/plot";
import { useMemo, useState } from "preact/hooks";
import { Chart } from "../../figures/Chart";
import { FitCard } from "../../grid/FitCard";
import { axisStart, scatter, useFits } from "../../grid/fits";
import { Slider, WidthSlider } from "../controls";
import { FRAME, INK, ORANGE, PURPLE } from "../look";
import type { Boundary, Width } from "../state";

/** Every fit as a dot, a column a width. The chosen one is drawn beside the chart. */
export function Spread({ boundary }: { boundary: Boundary }) {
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

  function draw(width: number) {
    const columns = [...widths.keys()];
    const plot = Plot.plot({
      ...FRAME,
      width,
      height: width < 500 ? 290 : 420,
      x: {
        label: "Neurons",
        domain: [-0.5, widths.length - 0.5],
        ticks: columns,
        tickFormat: (at: number) => `${widths[at].neurons}`,
      },
      y: { label: "Test F1", domain: [axisStart(widths.flatMap(({ f1 }) => f1)), 1], grid: true },
      marks: [
        Plot.rect(widths, {
          x1: (_, at) => at - 0.42,
          x2: (_, at) => at + 0.42,
          y1: "low",
          y2: "high",
          r: 3,
          fill: PURPLE,
          fillOpacity: 0.12,
        }),
        cloud(widths),
        Plot.dot([[across(column, place), cell.f1[place]]], { r: 6, fill: ORANGE, stroke: INK }),
      ],
    });
    plot.addEventListener("click", (event) => {
      const { clientX, clientY } = event as MouseEvent;
      const box = plot.getBoundingClientRect();
      const at = Math.round(plot.scale("x")?.invert?.(clientX - box.left));
      if (!widths[at]) return;
      const wanted = plot.scale("y")?.invert?.(clientY - box.top);
      const gaps = ranked[at].map((fit) => Math.abs(widths[at].f1[fit] - wanted));
      setColumn(at);
      setRank(gaps.reduce((best, gap, next) => (gap < gaps[best] ? next : best), 0));
    });
    return plot;
  }

  const last = cell.f1.length - 1;
  const ranges = widths.map((w) => `${w.neurons}: ${w.low.toFixed(3)} to ${w.high.toFixed(3)}`);
  return (
    <div class="split clickable">
      <Chart label={`F1 of nine fits in ten, by neurons. ${ranges.join("; ")}`} draw={draw} />
      <div class="controls side">
        <FitCard task={boundary} fit={fits?.[place]} failure={failure} />
        <WidthSlider widths={widths} place={column} onInput={setColumn} />
        <Slider
          label="Worst to best"
          value={rank}
          max={last}
          shown={`${rank + 1} of ${last + 1}`}
          onInput={setRank}
        />
      </div>
    </div>
  );
}

function across(column: number, place: number): number {
  return column + 0.7 * scatter(place);
}

/** One path holds all the dots: ten thousand circles would make the sliders stutter. */
function cloud(widths: Width[]): Plot.RenderFunction {
  return (_index, { x, y }) => {
    const dots = widths.flatMap(({ f1 }, column) =>
      f1.map((score, at) => `M${x?.(across(column, at)).toFixed(1)} ${y?.(score).toFixed(1)}h0`),
    );
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("class", "cloud");
    path.setAttribute("d", dots.join(""));
    return path;
  };
}
