/** Step through the fits from worst to best. The selected fit is the animation's frame. */
import { useState } from "preact/hooks";
import { Button } from "../Button";
import { Scrubber } from "../Scrubber";
import { fitName, worstFirst } from "../state/fits";
import { fits, metric, select, selected } from "../state/store";

function frameMs(frames: number): number {
  return Math.max(60, Math.min(400, 10_000 / frames));
}

export function Player() {
  const [share, setShare] = useState<number>();
  const ranked = worstFirst(fits.value, metric.value);
  const fit = selected.value;

  async function downloadGif(): Promise<void> {
    try {
      setShare(0);
      await (await import("../export/gif")).downloadGif(ranked, setShare);
    } finally {
      setShare(undefined);
    }
  }

  return (
    <Scrubber
      label="Fits from worst to best"
      count={ranked.length}
      at={fit ? ranked.indexOf(fit) : 0}
      text={fit ? fitName(fit) : ""}
      stepMs={frameMs(ranked.length)}
      onMove={(index) => select(ranked[index])}
    >
      <Button onClick={downloadGif} disabled={ranked.length < 2 || share !== undefined}>
        {share === undefined ? "Download GIF" : `Drawing: ${Math.round(100 * share)}%`}
      </Button>
    </Scrubber>
  );
}
