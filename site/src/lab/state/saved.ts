/** A whole lab as JSON text: the same in a saved file and in the browser's storage. */
import * as v from "valibot";
import { packFloats, unpackFloats } from "../../network/packed";
import { limits } from "./config";
import { isFinished, makeFit } from "./fits";
import { Data, Neurons, Recipe, Seed, Settings } from "./settings";
import type { Shelf } from "./store";

const FORMAT = "many-fits-lab";
const VERSION = 1;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const ratio = v.pipe(v.number(), v.minValue(0), v.maxValue(1));

const SavedFit = v.pipe(
  v.object({
    neurons: Neurons,
    seed: Seed,
    orderSeed: Seed,
    recipe: Recipe,
    held: v.nullable(v.picklist(["start", "order"])),
    stored: v.boolean(),
    weights: v.pipe(v.string(), v.base64()),
    scores: v.object({
      truePositives: count,
      falsePositives: count,
      falseNegatives: count,
      trueNegatives: count,
      precision: ratio,
      recall: ratio,
      f1: ratio,
      accuracy: ratio,
    }),
  }),
  v.check(
    ({ weights, neurons }) =>
      atob(weights).length === 4 * (4 * neurons + 1) &&
      unpackFloats(weights).every(Number.isFinite),
    "The weights do not fit the network.",
  ),
  v.transform(({ recipe, held, stored, weights, ...rest }) =>
    makeFit(
      { ...rest, epoch: recipe.epochs, weights: unpackFloats(weights) },
      recipe,
      held,
      stored,
    ),
  ),
);

const SavedLab = v.object({
  settings: Settings,
  shelves: v.array(
    v.object({ data: Data, fits: v.pipe(v.array(SavedFit), v.maxLength(limits.fits)) }),
  ),
  selected: v.nullable(v.string()),
  pinned: v.pipe(v.array(v.string()), v.maxLength(2)),
});

export interface Lab {
  settings: Settings;
  shelves: Shelf[];
  selected: string | null;
  pinned: readonly string[];
}

export function writeLab({ shelves, ...rest }: Lab): string {
  const packed = shelves.map(({ data, fits }) => ({
    data,
    fits: fits
      .filter(isFinished)
      .map(({ key, epoch, weights, ...fit }) => ({ ...fit, weights: packFloats(weights) })),
  }));
  return JSON.stringify({ format: FORMAT, version: VERSION, ...rest, shelves: packed });
}

/** The lab in `text`, or an error that says why there is none. */
export function readLab(text: string): Lab {
  let file: { format?: unknown; version?: unknown } | null;
  try {
    file = JSON.parse(text);
  } catch {
    throw new Error("This is not a saved lab, or it was cut short. Choose a file from “Save lab”.");
  }
  if (file?.format !== FORMAT) {
    throw new Error("This is not a saved lab. Choose a file from “Save lab”.");
  }
  if (file.version !== VERSION) {
    throw new Error("This lab was saved by a newer Many Fits. Open it on the site that saved it.");
  }
  const { success, output, issues } = v.safeParse(SavedLab, file, { abortEarly: true });
  if (success) return output;
  throw new Error(`This saved lab is damaged at ${v.getDotPath(issues[0])}: ${issues[0].message}`);
}
