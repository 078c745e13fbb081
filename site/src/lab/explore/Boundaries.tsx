/** The boundaries of some fits, one over another. */
import { useEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../base/numbers";
import { regionOf } from "../../figures/square";
import type { Weights } from "../../network/network";
import { DataPlot } from "../DataPlot";
import { FigureButtons } from "../export/figure";
import { type Fit, type Series, seriesTitle } from "../state/fits";

const TURN_MS = 15; // tracing 2,000 boundaries at once would freeze the page
const edges = new WeakMap<Weights, string>();

/** With a title, and buttons to save the picture. */
export function Boundaries({ fits, ...series }: Pick<Series, "name" | "note" | "fits">) {
  const figure = useRef<HTMLDivElement>(null);
  const title = `${seriesTitle({ ...series, key: "", fits })}, ${counted(fits.length, "fit")}`;
  return (
    <div ref={figure}>
      <h4>{title}</h4>
      <Overlaid label={`The boundaries of ${title}`} fits={fits} />
      <FigureButtons of={figure} name="boundaries" />
    </div>
  );
}

export function Overlaid({ label, fits }: { label: string; fits: readonly Fit[] }) {
  const [, redraw] = useState({});
  useEffect(() => {
    const untraced = fits.filter(({ weights }) => !edges.has(weights));
    if (!untraced.length) return;
    const timer = setTimeout(() => {
      const deadline = performance.now() + TURN_MS;
      for (const { weights } of untraced) {
        if (performance.now() < deadline) edges.set(weights, regionOf(weights).edge);
      }
      redraw({});
    });
    return () => clearTimeout(timer);
  });
  const opacity = Math.max(0.04, Math.min(0.8, 1.5 / Math.sqrt(fits.length)));
  return (
    <DataPlot label={label}>
      <g class="overlaid" stroke-opacity={opacity}>
        {fits.map(({ key, weights }) => (
          <path key={key} d={edges.get(weights)} />
        ))}
      </g>
    </DataPlot>
  );
}
