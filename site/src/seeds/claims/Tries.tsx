import { scaleLinear, scaleLog } from "d3-scale";
import { useState } from "preact/hooks";
import { counted, percent, whole } from "../../base/numbers";
import { Chart, through } from "../../figures/Chart";
import { Slider, WidthSlider } from "../sliders";
import type { Boundary, Width } from "./boundaries";

const TRIES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 40, 50, 75, 100];

const chanceIn = (tries: number, { good }: Width) => 1 - (1 - good) ** tries;
const costOf = ({ tries, parameters }: Width) => (tries ?? 0) * parameters;

/** The chance of a good fit in k tries, and what a sure chance costs at each width. */
export function TriesOn({ boundary, sure }: { boundary: Boundary; sure: number }) {
  const { widths } = boundary;
  const [place, setPlace] = useState(boundary.small);
  const [stop, setStop] = useState(TRIES.findLastIndex((k) => k <= (widths[place].tries ?? 1)));
  const tries = TRIES[stop];
  const [small, bigger] = [widths[place], widths[boundary.bigger]];
  const colour = (width: Width) => (width === small ? "orange" : width === bigger ? "purple" : "");

  // A hopeless width would flatten every other bar, so bars stop at the edge.
  const costs = widths.map(costOf).filter(Boolean);
  const widest = costOf(widths[widths.length - 1]);
  const edge = Math.min(Math.max(1, ...costs), 2.5 * Math.max(widest, Math.min(...costs)));
  const sum = (width: Width) =>
    width.tries
      ? `${whole(width.tries)} × ${width.parameters} = ${whole(costOf(width))}`
      : "no good seed";
  const sums = widths.map((width) => `${counted(width.neurons, "neuron")}: ${sum(width)}`);

  return (
    <div class="split halves">
      <Chart
        label="The chance of a good fit against tries, at each width"
        height={240}
        across={{
          title: "Tries",
          scale: scaleLog().domain([0.9, 100]),
          ticks: [1, 2, 5, 10, 20, 50, 100],
          write: whole,
        }}
        up={{ title: "Chance of a good fit", scale: scaleLinear(), write: (p) => percent(p) }}
      >
        {(x, y) => (
          <>
            {[...widths, bigger, small].map((width, at) => (
              <path
                key={at}
                class={at < widths.length ? "line faint" : `line ${colour(width)}`}
                d={through(TRIES.map((k) => [x(k), y(chanceIn(k, width))]))}
              />
            ))}
            <circle class="orange marked" cx={x(tries)} cy={y(chanceIn(tries, small))} r={6} />
          </>
        )}
      </Chart>
      <div class="costs" role="img" aria-label={`Tries times parameters. ${sums.join("; ")}`}>
        <p>
          <span>Neurons</span> Tries × parameters, to be {percent(sure)} sure
        </p>
        {widths.map((width) => (
          <p key={width.neurons} class={colour(width)}>
            <span>{width.neurons}</span>
            <i style={{ "--share": Math.min(1, costOf(width) / edge) }} />
            {sum(width)}
          </p>
        ))}
      </div>
      <div class="twins">
        <WidthSlider widths={widths} place={place} onInput={setPlace} />
        <Slider label="Tries" value={stop} max={TRIES.length - 1} shown={tries} onInput={setStop} />
      </div>
      <p class="readout" aria-live="polite">
        <Offer width={small} tries={tries} tone="a" />
        <br />
        <Offer width={bigger} tries={bigger.tries ?? 1} tone="b" />
      </p>
    </div>
  );
}

function Offer({ width, tries, tone }: { width: Width; tries: number; tone: "a" | "b" }) {
  const chance = chanceIn(tries, width);
  return (
    <>
      <span class={`class-${tone}`}>
        {counted(width.neurons, "neuron")}, {counted(tries, "try", "tries")}:
      </span>{" "}
      <b>{chance > 0.999 && width.good < 1 ? "over 99.9%" : percent(chance)}</b> chance, at a cost
      of <b>{whole(tries * width.parameters)}</b>
    </>
  );
}
