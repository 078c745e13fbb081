import type { ComponentChildren } from "preact";
import { brief } from "../base/numbers";
import { FitPlot } from "../figures/FitPlot";
import { EDGE } from "../figures/square";
import type { Sample, Weights } from "../network/network";
import { inputNames, truthOf } from "./state/data";
import { data, dataset } from "./state/store";

interface Props {
  label: string;
  weights?: Weights;
  sample?: Sample;
  show?: "mistakes" | "all";
  axes?: boolean;
  children?: ComponentChildren;
}

/** A FitPlot with the current data's true boundary over it. */
export function DataPlot({ children, axes, ...plot }: Props) {
  const truth = truthOf(data.value);
  return (
    <FitPlot {...plot}>
      {truth && <path class="truth" d={truth.edge} />}
      {axes && <AxisLabels />}
      {children}
    </FitPlot>
  );
}

/** Each input's name and its range, in the table's own units, inside the square. */
export function AxisLabels() {
  const { centre = [0, 0], unit = [1, 1] } = dataset.value ?? {};
  const known = dataset.value || !data.value.table;
  const [x, y] = inputNames(data.value).map((name, input) => {
    const [low, high] = [-EDGE, EDGE].map((end) => brief(centre[input] + unit[input] * end));
    return known ? `${name.slice(0, 28)}: ${low} to ${high} →` : "";
  });
  return (
    <g class="axis-labels">
      <text x={EDGE - 0.4} y={EDGE - 0.45}>
        {x}
      </text>
      <text transform="rotate(-90)" x={EDGE - 0.4} y={-EDGE + 0.9}>
        {y}
      </text>
    </g>
  );
}
