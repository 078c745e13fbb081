/** Fetch what the current data needs: a preset's stored fits, and the points from Python. */
import { effect } from "@preact/signals";
import { siteUrl } from "../../base/page";
import { score } from "../../network/network";
import { type PackedSample, unpackFloats, unpackSample } from "../../network/packed";
import { REFUSED } from "../../python/protocol";
import { dataKey, presetOf, sourceOf } from "./data";
import { type Fit, makeFit } from "./fits";
import { DEFAULTS, recipeOf } from "./settings";
import {
  complain,
  currentKey,
  data,
  dataset,
  loadedDataset,
  loadedPreset,
  pool,
  type StoredPreset,
} from "./store";

const SETTLE_MS = 120; // a drag passes through many boundaries that nobody needs points for

interface StoredFile {
  test: PackedSample;
  fits: [neurons: number, seed: number, weights: string][];
}

export function keepDataLoaded(): void {
  effect(() => {
    const preset = presetOf(data.value);
    const key = currentKey.value;
    if (!preset || key !== dataKey({ ...DEFAULTS, knots: preset.knots })) return;
    fetch(siteUrl(preset.stored))
      .then((response) => response.json())
      .then((file) => {
        if (key === currentKey.value) loadedPreset.value = unpackPreset(key, file);
      })
      .catch(() => {}); // the lab is then empty, as it is for a drawn boundary
  });

  effect(() => {
    const [key, source] = [currentKey.value, sourceOf(data.value)];
    if (!pool.ready.value || dataset.value) return;
    const timer = setTimeout(async () => {
      try {
        const loaded = await pool.dataset(source);
        if (key === currentKey.value) loadedDataset.value = { key, dataset: loaded };
      } catch (error) {
        if (key === currentKey.value && (error as Error).name === REFUSED) complain(error);
      }
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  });
}

/** A fit is scored when it is first shown. */
function unpackPreset(key: string, file: StoredFile): StoredPreset {
  const test = unpackSample(file.test);
  const recipe = recipeOf(DEFAULTS);
  const known = new Map<unknown, Fit>();

  function unpack(row: StoredFile["fits"][number]): Fit {
    const [neurons, seed, packed] = row;
    const weights = unpackFloats(packed);
    const scores = score(weights, test);
    const snapshot = { neurons, seed, orderSeed: seed, epoch: recipe.epochs, weights, scores };
    const fit = makeFit(snapshot, recipe, null, true);
    known.set(row, fit);
    return fit;
  }

  const fits = (neurons: number, count: number) =>
    file.fits
      .filter(([width]) => width === neurons)
      .slice(0, count)
      .map((row) => known.get(row) ?? unpack(row));
  return { key, test, fits };
}
