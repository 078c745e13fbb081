import { brief, minus } from "../../base/numbers";
import { neuronsOf } from "../../network/network";
import { classNames, inputNames } from "../state/data";
import { data, dataset } from "../state/store";
import { roundedTo } from "../table/units";
import { type Focus, marksOf } from "./focus";

/** The fitted formula, a line a neuron, with every weight and bias. */
export function Formula({ onToggle, ...focus }: Focus & { onToggle: (neuron: number) => void }) {
  const { weights, roles, off, point } = focus;
  const scale = data.value.table && dataset.value;
  return (
    <div class="formula">
      <p>
        <code>score =</code> <span class="muted">the sum of these {roles.length + 1} lines</span>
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
      <p class="bias">
        <code>{signed(weights[weights.length - 1])}</code>
        <span class="badge">bias</span>
      </p>
      <p class="muted hint">
        ReLU(v) is v above 0, and otherwise 0. A score above 0 means {classNames(data.value)[0]}.
      </p>
      {scale &&
        inputNames(data.value).map((name, input) => (
          <p key={input} class="scaling">
            <code>
              {"xy"[input]} = {scaling(name, scale.centre[input], scale.unit[input])}
            </code>
          </p>
        ))}
    </div>
  );
}

/** Exact to a thousandth of a step on the square, however far from 0 the column lies. */
function scaling(name: string, centre: number, unit: number): string {
  const [shift, divisor] = [Math.abs(centre), unit].map((value) => roundedTo(value, unit / 1000));
  return `(${name} ${centre < 0 ? "+" : "−"} ${minus(shift)}) / ${minus(divisor)}`;
}

function signed(value: number): string {
  return `${value < 0 ? "−" : "+"} ${brief(Math.abs(value))}`;
}
