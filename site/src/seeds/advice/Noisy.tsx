import * as Plot from "@observablehq/plot";
import { useState } from "preact/hooks";
import { Chart } from "../../figures/Chart";
import { FitCard } from "../../grid/FitCard";
import { unpackFit } from "../../grid/fits";
import { unpackSample } from "../../network/packed";
import { WidthSlider } from "../controls";
import { FRAME, HALO, INK, MUTED, ORANGE, PURPLE } from "../look";
import { data, story } from "../state";

const { widths, settings } = data.noisy;
const sample = unpackSample(data.noisy.sample);
const SERIES = [
  { y: "train", name: "training points", colour: ORANGE, text: "var(--orange-text)" },
  { y: "test", name: "new points", colour: PURPLE, text: "var(--purple-text)" },
] as const;

/** Accuracy on the noisy training points and on new ones, as the network grows. */
export function Noisy() {
  const [place, setPlace] = useState(widths.length - 1);
  const chosen = widths[place];
  const draw = (width: number) =>
    Plot.plot({
      ...FRAME,
      width,
      height: width < 500 ? 270 : 370,
      x: { type: "point", label: "Neurons" },
      y: { label: "Accuracy", tickFormat: "%", grid: true, nice: true, ticks: 5 },
      marks: [
        Plot.ruleX([chosen.neurons], { stroke: MUTED, strokeDasharray: "2 3" }),
        SERIES.map(({ y, name, colour, text }) => [
          Plot.line(widths, { x: "neurons", y, stroke: colour, strokeWidth: 2.5, marker: "dot" }),
          Plot.dot([chosen], { x: "neurons", y, r: 6, fill: colour, stroke: INK }),
          Plot.text(widths.slice(-1), {
            x: "neurons",
            y,
            text: [name],
            textAnchor: "end",
            dy: y === "train" ? -16 : 18,
            ...HALO,
            fill: text,
          }),
        ]),
      ],
    });
  const rows = widths.map((w) => `${w.neurons}: ${w.train.toFixed(2)} and ${w.test.toFixed(2)}`);
  return (
    <div class="split">
      <Chart label={`Training and test accuracy, by neurons. ${rows.join("; ")}`} draw={draw} />
      <div class="controls side">
        <FitCard task={{ ...story, ...settings }} fit={unpackFit(chosen.fit)} sample={sample} />
        <WidthSlider widths={widths} place={place} onInput={setPlace} />
      </div>
    </div>
  );
}
