import { useState } from "preact/hooks";
import { fixed } from "../../base/numbers";
import { Slider } from "../sliders";
import { Ramp } from "./Ramp";

const KNOBS = [
  { name: "x", label: "Weight on x", limit: 1, step: 0.1 },
  { name: "y", label: "Weight on y", limit: 1, step: 0.1 },
  { name: "bias", label: "Bias", limit: 8, step: 0.5 },
] as const;

export function OneNeuron() {
  const [neuron, setNeuron] = useState({ x: 0.8, y: 0.4, bias: 1, output: 1 });
  const term = (value: number) => `${value < 0 ? "−" : "+"} ${fixed(Math.abs(value), 1)}`;
  const sum = `${term(neuron.x).replace(/\+? /, "")}x ${term(neuron.y)}y ${term(neuron.bias)}`;
  return (
    <div class="lesson-figure">
      <div class="pair">
        <Ramp label={`The square, shaded where ${sum} is above zero`} neuron={neuron} full={12} />
        <div class="controls">
          <p class="formula">ReLU({sum})</p>
          {KNOBS.map(({ name, label, limit, step }) => (
            <Slider
              key={name}
              {...{ label, step }}
              min={-limit}
              max={limit}
              value={neuron[name]}
              shown={fixed(neuron[name], 1)}
              onInput={(value) => setNeuron({ ...neuron, [name]: value })}
            />
          ))}
        </div>
      </div>
    </div>
  );
}
