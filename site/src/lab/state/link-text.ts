/** How numbers, lists and requests are spelt in a link. */
import * as v from "valibot";
import { weightsText } from "../../base/lab-link";
import { unpackFloats } from "../../network/packed";
import { limits } from "./config";
import { plannedFits, type Request } from "./requests";
import { FitRecipe, Neurons, Push, Seed, Settings } from "./settings";

export function readNumber(text: string): number {
  return /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(text) ? Number(text) : Number.NaN;
}

export function readWords(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

/** 3-6 stands for 3,4,5,6. A run that is too long is cut to one more than any list may have. */
export function readNumbers(text: string): number[] {
  return readWords(text).flatMap((word) => {
    const [first, last] =
      word
        .match(/^(\d+)-(\d+)$/)
        ?.slice(1)
        .map(Number) ?? [];
    if (!(first <= last)) return readNumber(word);
    const length = Math.min(last - first, limits.fits) + 1;
    return Array.from({ length }, (_, step) => first + step);
  });
}

const SHORTEST_RUN = 5;

export function writeNumbers(values: readonly number[]): string {
  const runs: number[][] = [];
  for (const [index, value] of values.entries()) {
    if (values[index - 1] === value - 1) runs[runs.length - 1].push(value);
    else runs.push([value]);
  }
  return String(runs.map((run) => (run.length < SHORTEST_RUN ? run : `${run[0]}-${run.at(-1)}`)));
}

export function readBase64(text: string): string {
  return text.replaceAll("-", "+").replaceAll("_", "/");
}

/** Throws unless the text holds one whole network of this width for each seed. */
export function readWeights(text: string, { widths, seeds }: Request): Float32Array[] {
  const weights = readWords(text).map((word) => unpackFloats(readBase64(word)));
  const fit = (own: Float32Array) => own.length === 4 * widths[0] + 1 && own.every(Number.isFinite);
  if (widths.length === 1 && weights.length === seeds.length && weights.every(fit)) return weights;
  throw new Error("The weights do not fit the network.");
}

/**
 * Each request is widths:seeds:epochs:rate:betas, and then any of start=SEED, order=SEED, stored,
 * weights=…, or push=… with from=…, which counts the fits of the requests before it from 0.
 */
export function writeRequests(requests: readonly Request[]): string {
  const keys = requests.flatMap(plannedFits).map(({ key }) => key);
  const written = requests.map(({ widths, seeds, recipe, held, heldSeed, far, origin, weights }) =>
    [
      [widths, writeNumbers(seeds), recipe.epochs, recipe.rate, recipe.betas].join(":"),
      held && `${held}=${heldSeed}`,
      origin === "stored" && "stored",
      weights && `weights=${weights.map(weightsText)}`,
      far && `push=${far.push}:from=${writeNumbers(far.from.map((key) => keys.indexOf(key)))}`,
    ]
      .filter(Boolean)
      .join(":"),
  );
  return written.join(";");
}

const Grid = v.object({
  widths: v.pipe(v.array(Neurons), v.nonEmpty(), v.maxLength(limits.neurons)),
  seeds: v.pipe(Settings.entries.seeds, v.nonEmpty()),
  recipe: FitRecipe,
});

/** Throws if any part is damaged. */
export function readRequests(text: string): Request[] {
  const keys: string[] = [];
  return text.split(";").map((row) => {
    const [widths, seeds, [epochs], [rate], betas] = row.split(":", 5).map(readNumbers);
    const grid = v.parse(Grid, { widths, seeds, recipe: { epochs, rate, betas } });
    const request: Request = { ...grid, held: null, far: null };
    const more = new URLSearchParams(row.split(":").slice(5).join("&"));
    const given = (name: string) => more.get(name) ?? "";
    for (const held of ["start", "order"] as const) {
      if (!more.has(held)) continue;
      request.held = held;
      request.heldSeed = v.parse(Seed, readNumber(given(held)));
    }
    if (more.has("stored")) request.origin = "stored";
    if (more.has("weights")) {
      request.origin = "link";
      request.weights = readWeights(given("weights"), request);
    }
    if (more.has("push")) {
      const from = readNumbers(given("from")).map((index) => v.parse(v.string(), keys[index]));
      request.far = { push: v.parse(Push, readNumber(given("push"))), from };
    }
    if (keys.length <= limits.fits) keys.push(...plannedFits(request).map(({ key }) => key));
    return request;
  });
}
