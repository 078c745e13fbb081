/** A request names some fits exactly. Runs train requests, and links carry them. */
import type { Weights } from "../../network/network";
import { type Job, spreadOver } from "../../python/protocol";
import { config, limits } from "./config";
import {
  type Fit,
  fitKey,
  heldSeed,
  type Method,
  type Origin,
  ownSeed,
  type Planned,
  seriesOf,
} from "./fits";
import { recipeOf, type Settings } from "./settings";

/** One fit for every width and seed. */
export interface Request extends Method {
  widths: number[];
  seeds: number[];
  heldSeed?: number; // does the job that `held` names, and `seeds` then do the other
  origin?: Origin; // by default, they are trained here
  weights?: Weights[]; // one for each seed, where the origin is a link
}

const FAR_SEEDS = 100_000; // above every seed that the lab draws

export function plannedFits(request: Request): Planned[] {
  const { widths, recipe, held, far, origin = "own", weights } = request;
  const { seeds, orderSeeds } = seedsOf(request);
  return widths.flatMap((neurons) =>
    seeds.map((seed, index) => {
      const fit = { neurons, seed, orderSeed: orderSeeds[index], recipe, held, far, origin };
      return { ...fit, key: fitKey(fit, request), weights: weights?.[index] };
    }),
  );
}

/** What "Fit models" asks for, with these seeds. */
export function requestOf(settings: Settings, seeds: number[]): Request {
  const { neurons: widths, order } = settings;
  const held = order === null ? { held: null } : { held: "order" as const, heldSeed: order };
  return { widths, seeds, recipe: recipeOf(settings), far: null, ...held };
}

/** What "Find a different fit" asks for: the widest ordinary network, pushed from all of `fits`. */
export function farRequest(fits: readonly Planned[], push: number): Request {
  const ordinary = fits
    .filter(({ far }) => !far)
    .sort((a, b) => a.neurons - b.neurons || a.seed - b.seed || a.orderSeed - b.orderSeed);
  const earlier = fits.filter(({ far }) => far);
  const { neurons, recipe, seed } = ordinary[ordinary.length - 1];
  const from = [...spreadOver(ordinary, config.far.mostReferences), ...earlier];
  return {
    widths: [neurons],
    seeds: [(seed + FAR_SEEDS + earlier.length) % (limits.seed + 1)],
    recipe,
    held: null,
    far: { push, from: from.map(({ key }) => key) },
  };
}

/** `first`, and then `count` far fits, each pushed from all that come before it. */
export function withFarFits(first: Request, count: number, push: number): Request[] {
  const requests = [first];
  while (requests.length <= count) requests.push(farRequest(requests.flatMap(plannedFits), push));
  return requests;
}

/** The request for this one fit. */
export function requestFor(fit: Planned): Request {
  const { neurons, recipe, held, far } = fit;
  const request = { widths: [neurons], seeds: [ownSeed(fit)], recipe, held, far };
  return held ? { ...request, heldSeed: heldSeed(fit) } : request;
}

/** As few requests as give exactly these fits. Far fits come last, in the order they were found. */
export function requestsFor(fits: readonly Planned[]): Request[] {
  const requests = new Map<string, Request>();
  for (const series of seriesOf(fits.filter(({ far }) => !far))) {
    for (const origin of ["own", "stored", "link"] as const) {
      const row = series.fits.filter((fit) => fit.origin === origin);
      if (!row.length) continue;
      row.sort((a, b) => ownSeed(a) - ownSeed(b));
      const weights = origin === "link" ? row.map((fit) => fit.weights as Weights) : undefined;
      const { widths, ...rest } = {
        ...requestFor(row[0]),
        seeds: row.map(ownSeed),
        origin,
        weights,
      };
      const key = JSON.stringify(rest);
      requests.set(key, { ...rest, widths: [...(requests.get(key)?.widths ?? []), ...widths] });
    }
  }
  return [...requests.values(), ...fits.filter(({ far }) => far).map(requestFor)];
}

/** The fits among `fits` that a far fit was pushed from, in the order that it met them. */
export function referencesOf({ far }: Method, fits: readonly Fit[]) {
  const from = (far?.from ?? []).flatMap((key) => fits.filter((fit) => fit.key === key));
  return { ordinary: from.filter((fit) => !fit.far), earlier: from.filter((fit) => fit.far) };
}

/** A far fit's job needs the weights of its references, which are found among `fits`. */
export function jobOf(request: Request, fits: readonly Fit[]): Job {
  const { widths, recipe, far } = request;
  const adam = { rate: recipe.rate, beta1: recipe.betas[0], beta2: recipe.betas[1] };
  const job = { widths, ...seedsOf(request), epochs: recipe.epochs, adam };
  if (!far) return job;
  const [ordinary, earlier] = Object.values(referencesOf(request, fits)).map((some) =>
    some.map(({ weights }) => weights),
  );
  return { ...job, far: { push: far.push, ordinary, earlier } };
}

function seedsOf({ seeds, held, heldSeed = 0 }: Request) {
  const same = seeds.map(() => heldSeed);
  return { seeds: held === "start" ? same : seeds, orderSeeds: held === "order" ? same : seeds };
}
