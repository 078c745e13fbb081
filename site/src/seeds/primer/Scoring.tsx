import { useState } from "preact/hooks";
import { threePlaces, whole } from "../../base/numbers";
import { FitPlot } from "../../figures/FitPlot";
import { logits, score } from "../../network/network";
import { Slider } from "../sliders";
import { type Example, useExample } from "./example";

export function Scoring(example: Example) {
  const { trained, test } = useExample(example);
  // A change of output bias that is just enough to give every point the same answer.
  const reach = 1.01 * Math.max(...logits(trained, test.points).map(Math.abs));
  const [lean, setLean] = useState(0);
  // Cubed, for fine control near the trained value.
  const weights = trained.with(-1, (trained.at(-1) ?? 0) + reach * lean ** 3);
  const scores = score(weights, test);
  return (
    <div class="lesson-figure">
      <div class="pair">
        <FitPlot
          label="A fit and the test points that it gets wrong"
          {...{ weights }}
          knots={example.task.knots}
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
                <td>{whole(scores.truePositives)}</td>
                <td class="missed">{whole(scores.falseNegatives)}</td>
              </tr>
              <tr>
                <th scope="row">Is purple</th>
                <td class="false-alarm">{whole(scores.falsePositives)}</td>
                <td>{whole(scores.trueNegatives)}</td>
              </tr>
            </tbody>
          </table>
          <p class="big-numbers">
            <span>
              Accuracy <b>{threePlaces(scores.accuracy)}</b>
            </span>
            <span>
              F1 <b>{threePlaces(scores.f1)}</b>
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
    </div>
  );
}
