/** Fetch what the current data needs: a preset's stored fits, and the points from Python. */
import { computed, effect } from "@preact/signals";
import { loadStored, type Stored, type StoredNetwork } from "../../grid/stored";
import { type Sample, score } from "../../network/network";
import { dataKey, presetOf, sourceOf } from "./data";
import { type Fit, makeFit } from "./fits";
import { plannedFits, type Request } from "./requests";
import { DEFAULTS, recipeOf } from "./settings";
import {
  complain,
  currentKey,
  data,
  dataset,
  loadedDataset,
  loadedPreset,
  pool,
  preset,
  type StoredPreset,
} from "./store";

const SETTLE_MS = 120; // a drag passes through many boundaries that nobody needs points for

/** The current data's stored fits, if it has any, once they have arrived. */
const arrival = computed(async (): Promise<StoredPreset | undefined> => {
  const [key, known] = [currentKey.value, presetOf(data.value)];
  if (!known || key !== dataKey({ ...DEFAULTS, knots: known.knots })) return undefined;
  try {
    return unpackPreset(key, await loadStored(known.stored));
  } catch (error) {
    return { key, fits: () => [], problem: (error as Error).message };
  }
});

export function keepDataLoaded(): void {
  effect(() => {
    void arrival.value.then((loaded) => {
      if (loaded?.key === currentKey.value) loadedPreset.value = loaded;
    });
  });

  effect(() => {
    const [key, source] = [currentKey.value, sourceOf(data.value)];
    if (!pool.ready.value || dataset.value) return;
    const timer = setTimeout(async () => {
      try {
        const loaded = await pool.dataset(source);
        if (key === currentKey.value) loadedDataset.value = { key, dataset: loaded };
      } catch (error) {
        if (key === currentKey.value) complain(error);
      }
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  });
}

/** A preset's come with its stored fits. Any others must wait for Python. */
export async function testPoints(): Promise<Sample> {
  const source = sourceOf(data.value);
  return (await arrival.value)?.test ?? (await pool.dataset(source)).test;
}

/** The request's fits, if every one of them is stored. */
export async function storedFits(request: Request): Promise<Fit[] | undefined> {
  const loaded = preset.value ?? (await arrival.value);
  const all = request.widths.flatMap((width) => loaded?.fits(width, Infinity) ?? []);
  const found = plannedFits(request).map(({ key }) => all.find((fit) => fit.key === key));
  return found.every((fit) => fit !== undefined) ? found : undefined;
}

/** A fit is scored when it is first shown. */
function unpackPreset(key: string, file: Stored): StoredPreset {
  const test = file.test as Sample;
  const recipe = recipeOf(DEFAULTS);
  const known = new Map<unknown, Fit>();

  function unpack(row: StoredNetwork): Fit {
    const { neurons, seed, weights } = row;
    const scores = score(weights, test);
    const snapshot = { neurons, seed, orderSeed: seed, epoch: recipe.epochs, weights, scores };
    const fit = makeFit(snapshot, { recipe, held: null, far: null }, "stored");
    known.set(row, fit);
    return fit;
  }

  const fits = (neurons: number, count: number) =>
    file.fits
      .filter((row) => row.neurons === neurons)
      .slice(0, count)
      .map((row) => known.get(row) ?? unpack(row));
  return { key, test, fits };
}
