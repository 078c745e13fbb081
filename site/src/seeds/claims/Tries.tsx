import * as Plot from "@observablehq/plot";
import { useState } from "preact/hooks";
import { Chart } from "../../figures/Chart";
import { Slider, WidthSlider } from "../controls";
import { FRAME, HALO, INK, MUTED, ORANGE, PURPLE, percent } from "../look";
import { type Boundary, data, type Width } from "../state";

const TRIES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 40, 50, 75, 100];

const chanceIn = (tries: number, { good }: Width) => 1 - (1 - good) ** tries;
const costOf = ({ tries, parameters }: Width) => (tries ?? 0) * parameters;

/** The chance of a good fit in k tries, and what a sure chance costs at each width. */
export function Tries({ boundary }: { boundary: Boundary }) {
  const { widths } = boundary;
  const [place, setPlace] = useState(boundary.small);
  const [stop, setStop] = useState(TRIES.findLastIndex((k) => k <= (widths[place].tries ?? 1)));
  const tries = TRIES[stop];
  const [small, large] = [widths[place], widths[widths.length - 1]];
  const colour = (width: Width) => (width === small ? ORANGE : width === large ? PURPLE : MUTED);
  const curve = (width: Width, look: Plot.LineOptions) =>
    Plot.line(TRIES, { x: TRIES, y: (k) => chanceIn(k, width), stroke: colour(width), ...look });

  const drawChance = (width: number) =>
    Plot.plot({
      ...FRAME,
      width,
      height: 310,
      x: {
        label: "Tries",
        type: "log",
        ticks: [1, 2, 5, 10, 20, 50, 100],
        tickFormat: "d",
        insetLeft: 8,
      },
      y: { label: "Chance of a good fit", domain: [0, 1], tickFormat: "%", ticks: 5, grid: true },
      marks: [
        widths.map((each) => curve(each, { strokeOpacity: 0.25, strokeWidth: 1 })),
        [large, small].map((each) => curve(each, { strokeWidth: 3 })),
        Plot.dot([[tries, chanceIn(tries, small)]], { r: 6, fill: ORANGE, stroke: INK }),
      ],
    });

  // A hopeless width would flatten every other bar, so bars stop at the edge.
  const costs = widths.map(costOf).filter(Boolean);
  const edge = Math.min(Math.max(1, ...costs), 2.5 * Math.max(costOf(large), Math.min(...costs)));
  const bar = { y: "neurons", x: (width: Width) => Math.min(edge, costOf(width)) };
  const sum = (w: Width) =>
    w.tries ? `${w.tries} × ${w.parameters} = ${costOf(w)}` : "no good seed";
  const drawCost = (width: number) =>
    Plot.plot({
      ...FRAME,
      width,
      height: 310,
      marginRight: 118,
      marginLeft: 30,
      x: {
        label: `Tries × parameters, to be ${percent(data.sure)} sure`,
        domain: [0, edge],
        ticks: [],
        labelAnchor: "left",
        labelArrow: false,
        labelOffset: 22,
      },
      y: { type: "band", label: "Neurons", labelAnchor: "top", tickSize: 0, padding: 0.25 },
      marks: [
        Plot.barX(widths, {
          ...bar,
          r: 2,
          fill: colour,
          fillOpacity: (w) => (colour(w) === MUTED ? 0.3 : 1),
        }),
        Plot.text(widths, {
          ...bar,
          text: sum,
          textAnchor: "start",
          dx: 6,
          ...HALO,
          fontWeight: 400,
        }),
      ],
    });

  const sums = widths.map((width) => `${width.neurons} neurons: ${sum(width)}`).join("; ");
  return (
    <div class="split halves">
      <Chart label="The chance of a good fit against tries, at each width" draw={drawChance} />
      <Chart label={`Tries times parameters. ${sums}`} draw={drawCost} />
      <div class="twins">
        <WidthSlider widths={widths} place={place} onInput={setPlace} />
        <Slider label="Tries" value={stop} max={TRIES.length - 1} shown={tries} onInput={setStop} />
      </div>
      <p class="readout" aria-live="polite">
        <Offer width={small} tries={tries} tone="a" />
        <br />
        <Offer width={large} tries={1} tone="b" />
      </p>
    </div>
  );
}

function Offer({ width, tries, tone }: { width: Width; tries: number; tone: "a" | "b" }) {
  return (
    <>
      <span class={`class-${tone}`}>
        {width.neurons} neurons, {tries} {tries === 1 ? "try" : "tries"}:
      </span>{" "}
      <b>{percent(chanceIn(tries, width))}</b> chance, at a cost of{" "}
      <b>{tries * width.parameters}</b>
    </>
  );
}
