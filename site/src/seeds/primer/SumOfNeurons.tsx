import { useState } from "preact/hooks";
import { threePlaces } from "../../base/numbers";
import { FitPlot } from "../../figures/FitPlot";
import { neuronsOf, score } from "../../network/network";
import { type Example, useExample } from "./example";
import { Ramp } from "./Ramp";

export function SumOfNeurons(example: Example) {
  const { trained, test } = useExample(example);
  const neurons = neuronsOf(trained);
  const [on, setOn] = useState(neurons.map(() => true));
  const firstOutput = 3 * neurons.length;
  const weights = trained.map((weight, at) => (on[at - firstOutput] === false ? 0 : weight));
  const f1 = threePlaces(score(weights, test).f1);
  return (
    <div class="lesson-figure">
      <div class="sum">
        <div class="terms">
          {neurons.map((neuron, place) => (
            <button
              key={place}
              type="button"
              aria-pressed={on[place]}
              onClick={() => setOn(on.with(place, !on[place]))}
            >
              <Ramp
                label={`Votes ${neuron.output > 0 ? "orange" : "purple"}`}
                neuron={neuron}
                full={14 * Math.hypot(neuron.x, neuron.y)}
              />
              Neuron {place + 1} <b aria-hidden="true">{on[place] ? "on" : "off"}</b>
            </button>
          ))}
        </div>
        <span class="equals" aria-hidden="true">
          =
        </span>
        <div>
          <FitPlot
            label="The sum of the neurons that are on"
            weights={weights}
            knots={example.task.knots}
          />
          <p class="readout" aria-live="polite">
            <b>F1 {f1}</b>
          </p>
        </div>
      </div>
    </div>
  );
}
