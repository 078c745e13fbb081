/** A whole lab as JSON: the same in a saved file and, in pieces, in the browser's storage. */
import * as v from "valibot";
import { packFloats, unpackFloats } from "../../network/packed";
import { limits } from "./config";
import { type Fit, makeFit } from "./fits";
import { Data, DEFAULTS, FitRecipe, Neurons, Push, Recipe, Seed, Settings } from "./settings";

const FORMAT = "many-fits-lab";
const VERSION = 2;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const ratio = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const keys = v.array(v.string());

const Scores = v.object({
  truePositives: count,
  falsePositives: count,
  falseNegatives: count,
  trueNegatives: count,
  precision: ratio,
  recall: ratio,
  f1: ratio,
  accuracy: ratio,
});

export const SavedFit = v.pipe(
  v.object({
    neurons: Neurons,
    seed: Seed,
    orderSeed: Seed,
    recipe: FitRecipe,
    held: v.nullable(v.picklist(["start", "order"])),
    far: v.nullable(v.object({ push: Push, from: keys })),
    origin: v.picklist(["own", "stored", "link"]),
    weights: v.pipe(v.string(), v.base64()),
    scores: Scores,
    train: v.optional(Scores),
    validation: v.optional(Scores),
  }),
  v.check(
    ({ weights, neurons }) =>
      atob(weights).length === 4 * (4 * neurons + 1) &&
      unpackFloats(weights).every(Number.isFinite),
    "The weights do not fit the network.",
  ),
  v.transform((fit) =>
    makeFit(
      { ...fit, epoch: fit.recipe.epochs, weights: unpackFloats(fit.weights) },
      fit,
      fit.origin,
    ),
  ),
);

/** A seed hunt, with its fits by their keys. Its seeds count up from `seed`. */
const Hunt = v.object({
  seed: Seed,
  big: v.optional(v.string()),
  rounds: v.array(keys),
  winner: v.optional(v.string()),
  over: v.boolean(),
});

/** The seed whose two jobs were last told apart. */
const Split = v.object({ seed: Seed, neurons: Neurons, recipe: Recipe });

/** The finished fits of one data set. A fit is only ever shown with its own shelf's data. */
const Shelf = v.object({
  data: Data,
  fits: v.pipe(v.array(SavedFit), v.maxLength(limits.fits)),
  hunt: v.optional(Hunt),
  split: v.optional(Split),
  classroom: v.optional(keys), // the fits that a class sent
});

const Lab = v.object({
  settings: Settings,
  shelves: v.array(Shelf),
  selected: v.nullable(v.string()),
  pinned: v.pipe(keys, v.maxLength(2)),
  handIn: v.object({ name: v.string(), notes: v.string() }),
});

export type Hunt = v.InferOutput<typeof Hunt>;
export type Split = v.InferOutput<typeof Split>;
export type Shelf = v.InferOutput<typeof Shelf>;
export type Lab = v.InferOutput<typeof Lab>;

export const HEADING = { format: FORMAT, version: VERSION };

export function packFit({ key, epoch, weights, ...fit }: Fit) {
  return { ...fit, weights: packFloats(weights) };
}

export function writeLab({ shelves, ...rest }: Lab): string {
  const packed = shelves.map((shelf) => ({ ...shelf, fits: shelf.fits.map(packFit) }));
  return JSON.stringify({ ...HEADING, ...rest, shelves: packed });
}

/** The lab in `text`, or an error that says why there is none. */
export function readLab(text: string): Lab {
  let file: unknown;
  try {
    file = JSON.parse(text);
  } catch {
    throw new Error("This is not a saved lab, or it was cut short. Choose a file from “Save lab”.");
  }
  return checkLab(file);
}

export function checkLab(file: unknown): Lab {
  if (!v.is(v.object({ format: v.literal(FORMAT), version: v.number() }), file)) {
    throw new Error("This is not a saved lab. Choose a file from “Save lab”.");
  }
  if (file.version > VERSION) {
    throw new Error("This lab was saved by a newer Many Fits. Open it on the site that saved it.");
  }
  return checked(Lab, file.version === 1 ? checked(FromVersion1, file) : file);
}

function checked<Schema extends v.GenericSchema>(schema: Schema, file: unknown) {
  const { success, output, issues } = v.safeParse(schema, file, { abortEarly: true });
  if (success) return output;
  throw new Error(`This saved lab is damaged at ${v.getDotPath(issues[0])}: ${issues[0].message}`);
}

/** Version 1 had fewer settings, no gaps, no far fits and no hand-in, and `stored` for `origin`. */
const FromVersion1 = v.pipe(
  v.looseObject({
    settings: v.looseObject({}),
    shelves: v.array(
      v.object({ data: v.looseObject({}), fits: v.array(v.looseObject({ stored: v.boolean() })) }),
    ),
  }),
  v.transform(({ settings, shelves, ...rest }) => ({
    ...rest,
    settings: { ...DEFAULTS, ...settings },
    shelves: shelves.map(({ data, fits }) => ({
      data: { ...data, gap: null },
      fits: fits.map((fit) => ({ ...fit, far: null, origin: fit.stored ? "stored" : "own" })),
    })),
    handIn: { name: "", notes: "" },
  })),
);
