import * as Plot from "@observablehq/plot";
import { Chart } from "../../figures/Chart";
import { axisStart, scatter } from "../../grid/fits";
import { FRAME, ORANGE, PURPLE } from "../look";
import { data, story } from "../state";

const { before, after, epochs } = data.longer;
const seeds = before.map((f1, place) => ({
  x1: 0.16 * scatter(place),
  x2: 1 + 0.16 * scatter(place),
  y1: f1,
  y2: after[place],
  colour: f1 >= data.goodF1 ? PURPLE : ORANGE,
}));

/** Each seed's score after the usual training, joined to its score after much more. */
export function Longer() {
  const draw = (width: number) =>
    Plot.plot({
      ...FRAME,
      width,
      height: 300,
      marginBottom: 28,
      x: {
        domain: [-0.2, 1.2],
        ticks: [0, 1],
        tickFormat: (end: number) => `${(end ? epochs : story.epochs).toLocaleString("en")} epochs`,
      },
      y: { label: "Test F1", domain: [axisStart([...before, ...after]), 1], grid: true, ticks: 5 },
      marks: [
        Plot.link(seeds, {
          x1: "x1",
          x2: "x2",
          y1: "y1",
          y2: "y2",
          stroke: "colour",
          strokeOpacity: 0.2,
          strokeWidth: 1,
        }),
        Plot.dot(seeds, { x: "x1", y: "y1", r: 2.5, fill: "colour", fillOpacity: 0.6 }),
        Plot.dot(seeds, { x: "x2", y: "y2", r: 2.5, fill: "colour", fillOpacity: 0.6 }),
      ],
    });
  return (
    <Chart label={`F1 of ${seeds.length} seeds, before and after longer training`} draw={draw} />
  );
}
