/** Train the same seed again from epoch 0, and scrub through what happened. */
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { prefersReducedMotion } from "../../base/page";
import { score, type Weights } from "../../network/network";
import type { Frame } from "../../python/protocol";
import { Button } from "../Button";
import { roundingNote } from "../individual/rounding";
import { mayReseed } from "../individual/SelectedCard";
import { Scrubber } from "../Scrubber";
import { sourceOf } from "../state/data";
import type { Fit } from "../state/fits";
import { jobOf, requestFor } from "../state/requests";
import { data, finished, pool, testSample } from "../state/store";
import { reseed } from "../state/training";
import { LossCurve } from "./LossCurve";

const FRAMES = 100;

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

  const [last, test] = [frames?.at(-1), testSample.value];
  const rounding = useMemo(() => {
    const ended = test && last?.epoch === fit.recipe.epochs;
    return ended ? roundingNote(fit.scores, score(last.weights, test)) : undefined;
  }, [last, test, fit]);

  return (
    <div class="replay">
      <div class="row">
        <Button onClick={replay} disabled={!fit.recipe.epochs}>
          Replay training
        </Button>
        {mayReseed.value && (
          <Button once onClick={() => reseed(fit)}>
            Try another seed
          </Button>
        )}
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
      {rounding && <p class="hint rounding">{rounding}</p>}
    </div>
  );
}
