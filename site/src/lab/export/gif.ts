/** The animation through the fits, as a GIF. */
import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { download } from "../../base/download";
import { threePlaces } from "../../base/numbers";
import { EDGE, regionOf } from "../../figures/square";
import { spreadOver } from "../../python/protocol";
import { truthOf } from "../state/data";
import { extremes, type Fit, isFinished, seriesOf } from "../state/fits";
import { METRIC_NAMES, PART_NAMES } from "../state/settings";
import { data, fitName, metric, part, scoreOf } from "../state/store";

const SIDE = 420;
const CAPTION = 44;
const MOST_FRAMES = 120;

export async function downloadGif(ranked: Fit[], onProgress: (share: number) => void) {
  // Drawing takes a while, in which the lab may change, so all that it needs is taken now.
  const scoreName = `${METRIC_NAMES[metric.value]}${part.value === "test" ? "" : ` (${PART_NAMES[part.value]})`}`;
  const frames = framesOf(ranked.filter(isFinished)).map((fit) => ({
    weights: fit.weights,
    caption: `${scoreName} ${threePlaces(scoreOf(fit))}  ·  ${fitName(fit)}`,
  }));
  const [count, truth] = [frames.length, truthOf(data.value)];
  const style = getComputedStyle(document.body);
  const colour = (name: string) => style.getPropertyValue(`--${name}`);
  const canvas = new OffscreenCanvas(SIDE, SIDE + CAPTION);
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("This browser cannot draw a GIF.");
  const gif = GIFEncoder();

  for (const [frame, { weights, caption }] of frames.entries()) {
    const { area, edge } = regionOf(weights);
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

/** The worst and the best of each row of the swarm, and an even sample of the rest. */
function framesOf(ranked: Fit[]): Fit[] {
  const ends = new Set(
    seriesOf(ranked).flatMap(({ fits }) => {
      const { worst, best } = extremes(fits, scoreOf);
      return [worst, best];
    }),
  );
  const rest = ranked.filter((fit) => !ends.has(fit));
  const chosen = new Set([...ends, ...spreadOver(rest, Math.max(0, MOST_FRAMES - ends.size))]);
  return ranked.filter((fit) => chosen.has(fit));
}
