import { useState } from "preact/hooks";
import { FitPlot } from "../../figures/FitPlot";
import { logits, score } from "../../network/network";
import { Slider } from "../controls";
import { story } from "../state";
import { line, test } from "./examples";

/** A change of output bias that is just enough to give every point the same answer. */
const reach = 1.01 * Math.max(...logits(line.weights, test.points).map(Math.abs));

export function Scoring() {
  const [lean, setLean] = useState(0);
  // Cubed, for fine control near the trained value.
  const weights = line.weights.with(-1, (line.weights.at(-1) ?? 0) + reach * lean ** 3);
  const scores = score(weights, test);
  const count = (value: number) => value.toLocaleString("en");
  return (
    <div class="pair">
      <FitPlot
        label="A fit and the test points that it gets wrong"
        {...{ weights }}
        knots={story.knots}
        sample={test}
      />
      <div class="controls">
        <table class="confusion">
          <thead>
            <tr>
              <td />
              <th scope="col">Says orange</th>
              <th scope="col">Says purple</th>
            </tr>
          </thead>
          <tbody>
            <tr>
              <th scope="row">Is orange</th>
              <td>{count(scores.truePositives)}</td>
              <td class="missed">{count(scores.falseNegatives)}</td>
            </tr>
            <tr>
              <th scope="row">Is purple</th>
              <td class="false-alarm">{count(scores.falsePositives)}</td>
              <td>{count(scores.trueNegatives)}</td>
            </tr>
          </tbody>
        </table>
        <p class="big-numbers">
          <span>
            Accuracy <b>{scores.accuracy.toFixed(3)}</b>
          </span>
          <span>
            F1 <b>{scores.f1.toFixed(3)}</b>
          </span>
        </p>
        <Slider
          label="Lean the answer"
          value={lean}
          min={-1}
          max={1}
          step={0.02}
          shown={lean ? `to ${lean > 0 ? "orange" : "purple"}` : "as trained"}
          onInput={setLean}
        />
      </div>
    </div>
  );
}
