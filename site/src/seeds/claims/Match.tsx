import * as Plot from "@observablehq/plot";
import { useState } from "preact/hooks";
import { Chart } from "../../figures/Chart";
import { FitCard } from "../../grid/FitCard";
import { type PackedFit, unpackFit } from "../../grid/fits";
import { WidthSlider } from "../controls";
import { FRAME, HALO, INK, ORANGE, PURPLE } from "../look";
import type { Boundary, Width } from "../state";

/** The best fit at a chosen width, beside the typical fit at the largest. */
export function Match({ boundary }: { boundary: Boundary }) {
  const { widths, typical } = boundary;
  const [place, setPlace] = useState(boundary.small);
  const [small, large] = [widths[place], widths[widths.length - 1]];
  const best = { x: "parameters", y: (width: Width) => width.best.f1 };
  const draw = (width: number) =>
    Plot.plot({
      ...FRAME,
      width,
      height: 290,
      x: {
        type: "log",
        label: "Parameters",
        ticks: widths.filter((_, at) => at % 2 === 0).map((each) => each.parameters),
        tickFormat: "d",
        inset: 8,
      },
      y: { label: "Test F1", grid: true, nice: true, ticks: 5 },
      marks: [
        Plot.line(widths, { x: "parameters", y: "median", stroke: PURPLE, marker: "dot" }),
        Plot.line(widths, { ...best, stroke: ORANGE, marker: "dot" }),
        Plot.text([large], { ...best, ...label("best seed", "orange"), dy: -12 }),
        Plot.text([large], {
          x: "parameters",
          y: "median",
          ...label("typical seed", "purple"),
          dy: 16,
        }),
        Plot.dot([small], { ...best, r: 6, fill: ORANGE, stroke: INK }),
        Plot.dot([large], { x: "parameters", y: "median", r: 6, fill: PURPLE, stroke: INK }),
      ],
    });
  return (
    <div class="split halves">
      <div class="controls">
        <Chart label="The best and the median F1, against the number of parameters" draw={draw} />
        <WidthSlider widths={widths} place={place} onInput={setPlace} />
      </div>
      <div class="twins">
        <Contender title="Best" tone="a" boundary={boundary} width={small} fit={small.best} />
        <Contender title="Typical" tone="b" boundary={boundary} width={large} fit={typical} />
      </div>
    </div>
  );
}

function label(text: string, colour: string): Plot.TextOptions {
  return { ...HALO, text: () => text, fill: `var(--${colour}-text)`, textAnchor: "end" };
}

interface ContenderProps {
  title: string;
  tone: "a" | "b";
  boundary: Boundary;
  width: Width;
  fit: PackedFit;
}

function Contender({ title, tone, boundary, width, fit }: ContenderProps) {
  return (
    <div>
      <p class={`heading class-${tone}`}>
        {title}, {width.neurons} neurons
      </p>
      <FitCard task={boundary} fit={unpackFit(fit)} />
      <p class="heading muted">{width.parameters} parameters</p>
      <div class={`tally class-${tone}`}>
        {Array.from({ length: width.parameters }, (_, at) => (
          <i key={at} />
        ))}
      </div>
    </div>
  );
}
