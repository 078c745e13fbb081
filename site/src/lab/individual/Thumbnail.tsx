import type { ComponentChildren } from "preact";
import { DataPlot } from "../DataPlot";
import type { Fit } from "../state/fits";
import { fitName, select, selected } from "../state/store";

/** A small picture of a fit, which selects it. */
export function Thumbnail({ fit, children }: { fit: Fit; children: ComponentChildren }) {
  return (
    <button
      type="button"
      class="thumbnail"
      aria-pressed={fit.key === selected.value?.key}
      onClick={() => select(fit)}
    >
      <DataPlot label={fitName(fit)} weights={fit.weights} />
      {children}
    </button>
  );
}
