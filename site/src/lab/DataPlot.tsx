import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Hole } from "../far-fits/Hole";
import { Dots, FitPlot } from "../figures/FitPlot";
import { EDGE } from "../figures/square";
import type { Sample, Weights } from "../network/network";
import { holeOf } from "./far/hole";
import { inputNames, truthOf } from "./state/data";
import { data, dataset } from "./state/store";
import { inUnits } from "./table/units";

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
      <Hole boxes={holeOf(data.value)} />
      {truth && <path class="truth" d={truth.edge} />}
      {axes && <AxisLabels />}
      {children}
    </FitPlot>
  );
}

export function TrainingPoints() {
  const train = dataset.value?.train;
  const rows = useMemo(() => [...(train?.labels.keys() ?? [])], [train]);
  return train ? <Dots sample={train} rows={rows} /> : null;
}

/** Each input's name and its range, in the table's own units, inside the square. */
export function AxisLabels() {
  const { centre = [0, 0], unit = [1, 1] } = dataset.value ?? {};
  const known = dataset.value || !data.value.table;
  const [x, y] = inputNames(data.value).map((name, input) => {
    const [low, high] = [-EDGE, EDGE].map((end) =>
      inUnits(centre[input] + unit[input] * end, unit[input]),
    );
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
