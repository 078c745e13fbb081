import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { misclassified, type Sample, type Weights } from "../network/network";
import { dotsOf, EDGE, type Knot, type Region, regionBelow, regionOf } from "./square";
import "./fit-plot.css";

interface Props {
  label: string; // the text alternative
  weights?: Weights; // shades the network's decision regions
  knots?: readonly Knot[]; // draws the true boundary, dashed
  sample?: Sample;
  show?: "mistakes" | "all"; // which of the sample's points to draw
  children?: ComponentChildren; // more SVG, in the units of square.ts
}

const MOST_DOTS = 5000;

/** A network on the square. It fills the width it is given. */
export function FitPlot({ label, weights, knots, sample, show = "mistakes", children }: Props) {
  const region = useMemo(() => weights && regionOf(weights), [weights]);
  const rows = useMemo(() => {
    if (sample && show === "all") return [...sample.labels.keys()];
    return sample && weights ? misclassified(weights, sample) : [];
  }, [weights, sample, show]);
  return (
    <svg
      class="square"
      viewBox={`${-EDGE} ${-EDGE} ${2 * EDGE} ${2 * EDGE}`}
      role="img"
      aria-label={label}
    >
      <Regions region={region} />
      {sample && <Dots sample={sample} rows={rows} />}
      {region && <path class="fitted" d={region.edge} />}
      {knots && <path class="truth" d={regionBelow(knots).edge} />}
      {children}
    </svg>
  );
}

export function Regions({ region }: { region?: Region }) {
  const frame = `M${-EDGE} ${-EDGE}H${EDGE}V${EDGE}H${-EDGE}Z`;
  return (
    <>
      <path class={region ? "region-b" : "blank"} d={frame} />
      {region && <path class="region-a" d={region.area} />}
    </>
  );
}

export function Dots({ sample, rows }: { sample: Sample; rows: number[] }) {
  const [b, a] = useMemo(
    () => [0, 1].map((label) => dotsOf(sample, rows.slice(0, MOST_DOTS), label)),
    [sample, rows],
  );
  return (
    <g class="dots" stroke-width={rows.length > 1000 ? 0.17 : 0.3}>
      <path class="dots-b" d={b} />
      <path class="dots-a" d={a} />
    </g>
  );
}
