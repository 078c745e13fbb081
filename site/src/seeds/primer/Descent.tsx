import * as Plot from "@observablehq/plot";
import { useEffect, useState } from "preact/hooks";
import { prefersReducedMotion } from "../../base/page";
import { Chart } from "../../figures/Chart";
import { FitPlot } from "../../figures/FitPlot";
import { Slider } from "../controls";
import { FRAME, HALO, MUTED, ORANGE, PURPLE } from "../look";
import { data, story } from "../state";
import { good, line } from "./examples";

const { loss } = data.primer;
const heightAt = (place: number) => loss[place]?.[1] ?? Number.POSITIVE_INFINITY;
const ends = loss.filter(([along]) => along === 0 || along === 1);

function downhill(place: number): number {
  return [place - 1, place + 1].reduce((a, b) => (heightAt(b) < heightAt(a) ? b : a), place);
}

/** A ball on the real loss, along the straight path between two fits' weights. */
export function Descent() {
  const [place, setPlace] = useState(Math.round(loss.length * 0.3));
  const [rolling, setRolling] = useState(false);
  useEffect(() => {
    if (!rolling) return;
    if (downhill(place) === place) return setRolling(false);
    const timer = setTimeout(() => setPlace(downhill(place)), 35);
    return () => clearTimeout(timer);
  }, [rolling, place]);

  function roll() {
    let bottom = place;
    while (downhill(bottom) !== bottom) bottom = downhill(bottom);
    if (prefersReducedMotion()) setPlace(bottom);
    else setRolling(true);
  }

  const [along, height] = loss[place];
  const weights = line.weights.map((weight, at) => weight + along * (good.weights[at] - weight));
  const draw = (width: number) =>
    Plot.plot({
      ...FRAME,
      width,
      height: 230,
      marginLeft: 30,
      x: { axis: null },
      y: { type: "sqrt", label: "Loss", ticks: [0, 0.3, 1, 3, 10], tickFormat: String },
      marks: [
        Plot.areaY(loss, { x: "0", y: "1", fill: PURPLE, fillOpacity: 0.14 }),
        Plot.line(loss, { stroke: PURPLE, strokeWidth: 2 }),
        Plot.ruleX(ends, { x: "0", y1: 0, y2: "1", stroke: MUTED }),
        Plot.text(ends, { x: "0", y: 0, text: ["straight line", "good fit"], dy: 16, ...HALO }),
        Plot.dot([loss[place]], { r: 8, dy: -6, fill: ORANGE, stroke: "var(--card)" }),
      ],
    });
  return (
    <div class="split">
      <div class="controls">
        <Chart label="The loss between the two fits, with a ball on it" draw={draw} />
        <div class="with-button">
          <Slider
            label="Place the ball"
            value={place}
            max={loss.length - 1}
            shown={`loss ${height.toFixed(2)}`}
            onInput={(value) => {
              setRolling(false);
              setPlace(value);
            }}
          />
          <button type="button" class="button primary" onClick={roll}>
            Let go
          </button>
        </div>
      </div>
      <FitPlot label="The network at the ball" weights={weights} knots={story.knots} />
    </div>
  );
}
