/** The animation through the fits, as a GIF. */
import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { download } from "../../base/download";
import { threePlaces } from "../../base/numbers";
import { EDGE, regionOf } from "../../figures/square";
import { truthOf } from "../state/data";
import type { Fit } from "../state/fits";
import { METRIC_NAMES } from "../state/settings";
import { data, fitName, metric } from "../state/store";

const SIDE = 420;
const CAPTION = 44;
const MOST_FRAMES = 120; // any more fits are sampled evenly, the worst and the best included

export async function downloadGif(ranked: Fit[], onProgress: (share: number) => void) {
  const count = Math.min(ranked.length, MOST_FRAMES);
  const [by, truth] = [metric.value, truthOf(data.value)];
  const style = getComputedStyle(document.body);
  const colour = (name: string) => style.getPropertyValue(`--${name}`);
  const canvas = new OffscreenCanvas(SIDE, SIDE + CAPTION);
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("This browser cannot draw a GIF.");
  const gif = GIFEncoder();

  for (let frame = 0; frame < count; frame++) {
    const fit = ranked[Math.round((frame * (ranked.length - 1)) / (count - 1))];
    const { area, edge } = regionOf(fit.weights);
    pen.setTransform(SIDE / 2 / EDGE, 0, 0, SIDE / 2 / EDGE, SIDE / 2, SIDE / 2);
    pen.fillStyle = colour("purple-fill");
    pen.fillRect(-EDGE, -EDGE, 2 * EDGE, 2 * EDGE);
    pen.fillStyle = colour("orange-fill");
    pen.fill(new Path2D(area), "evenodd");
    pen.strokeStyle = colour("ink");
    pen.lineWidth = 0.1;
    pen.setLineDash([]);
    pen.stroke(new Path2D(edge));
    pen.setLineDash([0.3, 0.25]);
    pen.stroke(new Path2D(truth?.edge));

    pen.resetTransform();
    pen.fillStyle = colour("card");
    pen.fillRect(0, SIDE, SIDE, CAPTION);
    pen.fillStyle = colour("ink");
    pen.font = `500 16px ${colour("sans")}`;
    const caption = `${METRIC_NAMES[by]} ${threePlaces(fit.scores[by])}  ·  ${fitName(fit)}`;
    pen.fillText(caption, 14, SIDE + 28, SIDE - 28);

    const pixels = pen.getImageData(0, 0, canvas.width, canvas.height).data;
    const palette = quantize(pixels, 32);
    const delay = Math.max(80, Math.min(400, 10_000 / count));
    gif.writeFrame(applyPalette(pixels, palette), canvas.width, canvas.height, { palette, delay });
    onProgress(frame / count);
    await new Promise((resume) => setTimeout(resume));
  }
  gif.finish();
  download("fits.gif", gif.bytes(), "image/gif");
}
