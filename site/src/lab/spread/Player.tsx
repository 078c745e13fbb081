/** Step through the fits from worst to best. The selected fit is the animation's frame. */
import type { ComponentChildren } from "preact";
import { Scrubber } from "../Scrubber";
import { worstFirst } from "../state/fits";
import { fitName, fits, scoreOf, select, selected } from "../state/store";

function frameMs(frames: number): number {
  return Math.max(60, Math.min(400, 10_000 / frames));
}

export function Player({ children }: { children: ComponentChildren }) {
  const ranked = worstFirst(fits.value, scoreOf);
  const fit = selected.value;
  return (
    <Scrubber
      label="Fits from worst to best"
      count={ranked.length}
      at={fit ? ranked.indexOf(fit) : 0}
      text={fit ? fitName(fit) : ""}
      stepMs={frameMs(ranked.length)}
      onMove={(index) => select(ranked[index])}
    >
      {children}
    </Scrubber>
  );
}
