/** The lab's settings and their rules. Links, forms and saved labs are all checked by these. */
import * as v from "valibot";
import { counted, whole } from "../../base/numbers";
import { EDGE } from "../../figures/square";
import { config, limits } from "./config";

export function wholeNumber(name: string, low: number, high: number) {
  const rule = `${name} must be a whole number from ${whole(low)} to ${whole(high)}.`;
  return v.pipe(v.number(rule), v.integer(rule), v.minValue(low, rule), v.maxValue(high, rule));
}

function numberThat(rule: string, holds: (value: number) => boolean) {
  return v.pipe(v.number(rule), v.check(holds, rule));
}

const knotShape = "Each knot must be two numbers, x and y.";
const coordinate = v.pipe(
  v.number(knotShape),
  v.check(
    (value) => Math.abs(value) <= EDGE,
    "Each knot must lie in the square, with x and y from -10 to 10.",
  ),
);
const knotCount = `A boundary needs 2 to ${limits.knots} knots.`;
export const Knots = v.pipe(
  v.array(v.strictTuple([coordinate, coordinate], knotShape)),
  v.minLength(2, knotCount),
  v.maxLength(limits.knots, knotCount),
  v.check(
    (knots) => new Set(knots.map(([x]) => x)).size === knots.length,
    "Two knots share the same x. Move one of them sideways.",
  ),
  v.transform((knots) => knots.toSorted((a, b) => a[0] - b[0])),
);

const shapeNames = config.shapes.map(({ name }) => name);
export const Shape = v.picklist(shapeNames, `The shapes are ${shapeNames.join(", ")}.`);
export const Seed = wholeNumber("A seed", 0, limits.seed);
export const Neurons = wholeNumber("The number of neurons", 1, limits.neurons);
const finite = v.pipe(v.number(), v.finite());
const beta = numberThat("Each beta must be at least 0 and below 1.", (b) => b >= 0 && b < 1);

export const Table = v.pipe(
  v.object({
    id: v.string(), // tells tables apart without comparing their rows
    name: v.string(),
    columns: v.strictTuple([v.string(), v.string()]),
    label: v.optional(v.string()), // the name of the label's column
    classes: v.strictTuple([v.string(), v.string()]), // A, then B
    x: v.pipe(v.array(finite), v.maxLength(limits.tableRows)),
    y: v.array(finite),
    labels: v.array(v.picklist([0, 1])),
  }),
  v.check(({ x, y, labels }) => x.length === y.length && y.length === labels.length),
);

const gapRule = `A gap is two values of x from -10 to 10, such as -4,4. It must be ${limits.minGap} to ${limits.maxGap} wide.`;
const Gap = v.pipe(
  v.strictTuple([v.number(gapRule), v.number(gapRule)], gapRule),
  v.check(([low, high]) => {
    const width = Math.round(1e6 * (high - low)) / 1e6; // 4.1 - 3.6 is a little under 0.5
    return low >= -EDGE && high <= EDGE && width >= limits.minGap && width <= limits.maxGap;
  }, gapRule),
);

export const Push = numberThat(
  `The push must be above 0 and at most ${limits.maxPush}.`,
  (push) => push > 0 && push <= limits.maxPush,
);

/** The parts of the screen that a link can hide or lock. */
export const CONTROLS = [
  "boundary",
  "data",
  "neurons",
  "replicates",
  "seed",
  "epochs",
  "rate",
  "fit",
  "far",
  "spread",
  "selected",
  "panels",
  "menu",
] as const;
export const Controls = v.array(v.picklist(CONTROLS, `The controls are ${CONTROLS.join(", ")}.`));

const PANELS = ["inside", "compare", "overlay", "hunt", "split", "far", "rows", "class"] as const;
const LONGEST_TASK = 500;
const flag = v.boolean("Write 1 or 0.");

/** A table takes the place of a shape, and a shape that of the knots. */
export const Data = v.object({
  knots: Knots,
  shape: v.nullable(Shape),
  table: v.nullable(Table),
  rows: wholeNumber("The number of training points", limits.fewestRows, limits.rows),
  noise: numberThat(
    `Label noise must be from 0 to ${limits.noise}.`,
    (noise) => noise >= 0 && noise <= limits.noise,
  ),
  gap: v.nullable(Gap), // no points lie between these two values of x
});

export const Recipe = v.object({
  epochs: wholeNumber("The number of epochs", 1, limits.epochs),
  rate: numberThat("The learning rate must be a number above 0.", (r) => r > 0 && r < Infinity),
  betas: v.strictTuple([beta, beta], "Give two betas, such as 0.9,0.999."),
});

/** A link can give a network as it was before its first epoch. */
export const FitRecipe = v.object({
  ...Recipe.entries,
  epochs: wholeNumber("The epoch", 0, limits.epochs),
});

export const Settings = v.object({
  ...Data.entries,
  ...Recipe.entries,
  neurons: v.pipe(
    v.array(Neurons),
    v.minLength(1, "Choose at least one number of neurons."),
    v.transform((widths) => [...new Set(widths)].sort((a, b) => a - b)),
  ),
  replicates: wholeNumber("The number of replicates", 1, limits.fits),
  // With none typed, each run draws as many as there are replicates.
  seeds: v.pipe(
    v.array(Seed),
    v.maxLength(limits.fits, `The lab holds at most ${whole(limits.fits)} fits.`),
    v.transform((seeds) => [...new Set(seeds)]),
  ),
  order: v.nullable(Seed), // one order of training rows for every seed
  metric: v.picklist(["f1", "accuracy"], "The metric must be f1 or accuracy."),
  on: v.picklist(["test", "validation", "train"], "Score on test, validation or train."),
  points: flag, // show the training points
  push: Push,
  panel: v.nullable(v.picklist(PANELS, `The panels are ${PANELS.join(", ")}.`)),
  exercise: flag,
  task: v.pipe(
    v.string(),
    v.maxLength(LONGEST_TASK, `A task has at most ${LONGEST_TASK} letters.`),
  ),
  target: v.nullable(
    numberThat("The target must be above 0 and at most 1.", (score) => score > 0 && score <= 1),
  ),
  most: v.nullable(Neurons), // a wider network does not solve the exercise
  student: flag, // one fit from a seed of one's own, for the picture of the class
  hide: Controls,
  lock: Controls,
});

export type Table = v.InferOutput<typeof Table>;
export type Data = v.InferOutput<typeof Data>;
export type Recipe = v.InferOutput<typeof Recipe>;
export type Settings = v.InferOutput<typeof Settings>;
export type Control = (typeof CONTROLS)[number];

export const DEFAULTS: Settings = {
  knots: config.presets.filter(({ name }) => name === config.opening.boundary)[0].knots,
  shape: null,
  table: null,
  rows: limits.rows,
  noise: 0,
  gap: null,
  epochs: config.epochs,
  rate: config.adam.rate,
  betas: [config.adam.beta1, config.adam.beta2],
  neurons: config.opening.neurons,
  replicates: config.opening.replicates,
  seeds: [],
  order: null,
  metric: "f1",
  on: "test",
  points: false,
  push: config.far.push,
  panel: null,
  exercise: false,
  task: "",
  target: null,
  most: null,
  student: false,
  hide: [],
  lock: [],
};

export const METRIC_NAMES = { f1: "F1", accuracy: "Accuracy" };
export const PART_NAMES = { test: "test", validation: "validation", train: "training" };

export function dataOf({ knots, shape, table, rows, noise, gap }: Data): Data {
  return { knots, shape, table, rows, noise, gap };
}

export function recipeOf({ epochs, rate, betas }: Recipe): Recipe {
  return { epochs, rate, betas };
}

/** How a recipe differs from the usual one: empty if it does not. */
export function recipeNote({ epochs, rate, betas }: Recipe): string {
  const notes = [
    epochs !== DEFAULTS.epochs && counted(epochs, "epoch"),
    rate !== DEFAULTS.rate && `rate ${rate}`,
    String(betas) !== String(DEFAULTS.betas) && `betas ${betas.join(", ")}`,
  ];
  return notes.filter(Boolean).join(", ");
}
