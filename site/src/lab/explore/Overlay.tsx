/** Every boundary of each width, one over another. */
import { useEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../base/numbers";
import { regionOf } from "../../figures/square";
import type { Weights } from "../../network/network";
import { DataPlot } from "../DataPlot";
import { FigureButtons } from "../export/figure";
import { type Series, seriesOf } from "../state/fits";
import { finished } from "../state/store";

const TURN_MS = 25; // tracing 2,000 boundaries at once would freeze the page
const edges = new WeakMap<Weights, string>();

export function Overlay() {
  const [, redraw] = useState({});
  useEffect(() => {
    const untraced = finished.value.filter(({ weights }) => !edges.has(weights));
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

  if (!finished.value.length) return <p class="empty">Waiting for a finished fit.</p>;
  return (
    <div class="gallery">
      {seriesOf(finished.value).map((series) => (
        <Boundaries {...series} key={series.key} />
      ))}
    </div>
  );
}

function Boundaries({ name, note, fits }: Series) {
  const figure = useRef<HTMLDivElement>(null);
  const title = [name, note, counted(fits.length, "fit")].filter(Boolean).join(", ");
  return (
    <div ref={figure}>
      <h4>{title}</h4>
      <DataPlot label={`The boundaries of ${title}`}>
        <g
          class="overlaid"
          stroke-opacity={Math.max(0.04, Math.min(0.8, 1.5 / Math.sqrt(fits.length)))}
        >
          {fits.map(({ key, weights }) => (
            <path key={key} d={edges.get(weights)} />
          ))}
        </g>
      </DataPlot>
      <FigureButtons of={figure} name="boundaries" />
    </div>
  );
}
