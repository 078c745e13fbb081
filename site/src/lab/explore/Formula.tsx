import { brief } from "../../base/numbers";
import { neuronsOf } from "../../network/network";
import { classNames, inputNames } from "../state/data";
import { data, dataset } from "../state/store";
import { type Focus, marksOf } from "./Inside";

/** The fitted formula, a line a neuron, with every weight and bias. */
export function Formula({ onToggle, ...focus }: Focus & { onToggle: (neuron: number) => void }) {
  const { weights, roles, off, point } = focus;
  const scale = data.value.table && dataset.value;
  return (
    <div class="formula">
      <p>
        <code>score = {brief(weights[weights.length - 1])}</code>
      </p>
      <div class="scroller">
        {neuronsOf(weights).map(({ x, y, bias, output }, neuron) => (
          <label key={neuron} {...marksOf(focus, neuron)}>
            <input
              type="checkbox"
              checked={!off.has(neuron)}
              onChange={() => onToggle(neuron)}
              onFocus={() => point(neuron)}
              onBlur={() => point(undefined)}
            />
            <b>
              <span class="visually-hidden">Neuron </span>
              {neuron + 1}
            </b>
            <code>
              {signed(output)} ReLU({brief(x)}x {signed(y)}y {signed(bias)})
            </code>
            <span class={roles[neuron] === "bends" ? "badge" : "badge warm"}>{roles[neuron]}</span>
          </label>
        ))}
      </div>
      <p class="muted hint">
        ReLU(v) is v above 0, and otherwise 0. A score above 0 means class{" "}
        {classNames(data.value)[0]}.
        {scale &&
          inputNames(data.value).map(
            (name, i) =>
              ` ${"xy"[i]} = (${name} ${signed(-scale.centre[i])}) / ${brief(scale.unit[i])}.`,
          )}
      </p>
    </div>
  );
}

function signed(value: number): string {
  return `${value < 0 ? "−" : "+"} ${brief(Math.abs(value))}`;
}
