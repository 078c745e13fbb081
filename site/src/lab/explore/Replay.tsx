/** Train the same seed again from epoch 0, and scrub through what happened. */
import { scaleLinear, scaleSqrt } from "d3-scale";
import { useEffect, useRef, useState } from "preact/hooks";
import { brief } from "../../base/numbers";
import { prefersReducedMotion } from "../../base/page";
import { useWidth } from "../../figures/Chart";
import type { Weights } from "../../network/network";
import type { Frame } from "../../python/protocol";
import { Button } from "../Button";
import { Scrubber } from "../Scrubber";
import { sourceOf } from "../state/data";
import type { Fit } from "../state/fits";
import { jobOf, requestFor } from "../state/requests";
import { data, finished, pool } from "../state/store";
import { reseed } from "../state/training";

const FRAMES = 100;
const HEIGHT = 120;

export function Replay({ fit, onShow }: { fit: Fit; onShow: (weights: Weights) => void }) {
  const [frames, setFrames] = useState<Frame[]>();
  const [at, setAt] = useState(0);
  const cancel = useRef(new AbortController());
  const following = useRef(true);
  useEffect(() => () => cancel.current.abort(), []);
  useEffect(() => frames?.[at] && onShow(frames[at].weights), [frames?.[at]]);

  async function replay(): Promise<void> {
    cancel.current.abort();
    cancel.current = new AbortController();
    const { recipe } = fit;
    const job = jobOf(requestFor(fit), finished.value);
    // Most of what happens, happens early.
    const epochs = Array.from({ length: FRAMES + 1 }, (_, i) =>
      Math.round(recipe.epochs * (i / FRAMES) ** 2),
    );
    let seen: Frame[] = [];
    following.current = !prefersReducedMotion();
    setFrames(seen);
    setAt(0);
    const record = (frame: Frame) => {
      seen = [...seen, frame];
      setFrames(seen);
      if (following.current) setAt(seen.length - 1);
    };
    await pool.trace(
      sourceOf(data.value),
      job,
      [...new Set(epochs)],
      record,
      cancel.current.signal,
    );
  }

  return (
    <div class="replay">
      <div class="row">
        <Button onClick={replay}>Replay training</Button>
        <Button onClick={() => reseed(fit)}>Try another seed</Button>
      </div>
      {frames && !frames.length && <p class="muted hint">Waiting for Python…</p>}
      {frames?.[at] && (
        <>
          <LossCurve frames={frames} now={frames[at]} epochs={fit.recipe.epochs} />
          <Scrubber
            label="Epoch"
            count={frames.length}
            at={at}
            text={`Epoch ${frames[at].epoch}`}
            stepMs={90}
            onMove={(index) => {
              following.current = false;
              setAt(index);
            }}
          />
        </>
      )}
    </div>
  );
}

function LossCurve({ frames, now, epochs }: { frames: Frame[]; now: Frame; epochs: number }) {
  const holder = useRef<HTMLDivElement>(null);
  const width = useWidth(holder);
  const x = scaleSqrt([0, epochs], [36, width - 16]);
  const y = scaleLinear([0, Math.max(...frames.map(({ loss }) => loss))], [HEIGHT - 20, 8]).nice(2);
  const caption = `Epoch ${now.epoch}: training loss ${brief(now.loss)}`;
  return (
    <div ref={holder} class="loss-curve">
      <svg width={width} height={HEIGHT} role="img" aria-label={`Loss curve. ${caption}`}>
        {y.ticks(2).map((tick) => (
          <g key={tick} class="tick">
            <line x1={36} x2={width - 16} y1={y(tick)} y2={y(tick)} />
            <text x={16} y={y(tick) + 4}>
              {tick}
            </text>
          </g>
        ))}
        {[...new Set([0, 0.02, 0.1, 0.4, 1].map((s) => Math.round(s * epochs)))].map((tick) => (
          <g key={tick} class="tick">
            <text x={x(tick)} y={HEIGHT - 4}>
              {tick}
            </text>
          </g>
        ))}
        <path d={`M${frames.map(({ epoch, loss }) => `${x(epoch)} ${y(loss)}`).join("L")}`} />
        <circle cx={x(now.epoch)} cy={y(now.loss)} r={5} />
      </svg>
      <b>{caption}</b>
    </div>
  );
}
