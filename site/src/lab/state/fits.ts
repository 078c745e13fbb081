/** A fit, and ways to order and group fits. */

import { counted } from "../../base/numbers";
import type { Snapshot } from "../../python/protocol";
import { type Recipe, recipeNote, type Settings } from "./settings";

/** Which of the seed's two jobs was the same across a series of fits. */
export type Held = "start" | "order" | null;

/** A far fit was pushed away from the fits whose keys are in `from`. */
export interface Far {
  push: number;
  from: string[];
}

/** How a fit is trained, apart from its width and seeds. */
export interface Method {
  recipe: Recipe;
  held: Held;
  far: Far | null;
}

/** Trained by the student, precomputed for the site, or given by a link as weights. */
export type Origin = "own" | "stored" | "link";

export interface Fit extends Snapshot, Method {
  key: string;
  origin: Origin;
}

/** A fit before it is trained. Only one that a link gives has its weights already. */
export type Planned = Omit<Fit, "epoch" | "weights" | "scores"> & Partial<Pick<Fit, "weights">>;

export type Metric = Settings["metric"];

export interface Series<Member = Fit> {
  key: string;
  name: string;
  note: string;
  fits: Member[];
}

export function makeFit(snapshot: Snapshot, method: Method, origin: Origin = "own"): Fit {
  const { recipe, held, far } = method;
  return { ...snapshot, key: fitKey(snapshot, method), recipe, held, far, origin };
}

/** Equal for two fits of one data set exactly when they are trained in the same way. */
export function fitKey(
  { neurons, seed, orderSeed }: Pick<Fit, "neurons" | "seed" | "orderSeed">,
  { recipe: { epochs, rate, betas }, held, far }: Method,
): string {
  const pushed = far ? [far.push, digest(String(far.from))] : [];
  return [neurons, seed, orderSeed, epochs, rate, betas, held, ...pushed].join(" ");
}

/** A short name for a long text: its FNV-1a hash. */
export function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return (hash >>> 0).toString(36);
}

export function isFinished(fit: Fit): boolean {
  return fit.epoch === fit.recipe.epochs;
}

export function isOwn(fit: Pick<Fit, "origin">): boolean {
  return fit.origin === "own";
}

export function kindOf(fit: Fit): "ordinary" | "far" {
  return fit.far ? "far" : "ordinary";
}

/** `old` with `fresh` added. A fit that is in both is replaced where it stands. */
export function merged(old: readonly Fit[], fresh: readonly Fit[]): Fit[] {
  return [...new Map([...old, ...fresh].map((fit) => [fit.key, fit])).values()];
}

export function worstFirst(fits: readonly Fit[], scoreOf: (fit: Fit) => number): Fit[] {
  return fits.toSorted((a, b) => scoreOf(a) - scoreOf(b));
}

export function extremes(fits: readonly Fit[], scoreOf: (fit: Fit) => number) {
  const ranked = worstFirst(fits, scoreOf);
  const last = ranked.length - 1;
  return { worst: ranked[0], median: ranked[last >> 1], best: ranked[last] };
}

/** Fits that differ only by their seeds, narrowest first. Each series is a row of the swarm. */
export function seriesOf<Member extends Planned>(fits: readonly Member[]): Series<Member>[] {
  const groups = new Map<string, Series<Member>>();
  for (const fit of fits) {
    const { neurons, recipe, held, far } = fit;
    const same = held && `same ${held} (${heldSeed(fit)})`;
    const pushed = far && `far, push ${far.push}`;
    const key = `${neurons} ${recipe.epochs} ${recipe.rate} ${recipe.betas} ${same} ${pushed}`;
    const series = groups.get(key) ?? {
      key,
      name: counted(neurons, "neuron"),
      note: [pushed, recipeNote(recipe), same].filter(Boolean).join(", "),
      fits: [],
    };
    series.fits.push(fit);
    groups.set(key, series);
  }
  return [...groups.values()].sort((a, b) => a.fits[0].neurons - b.fits[0].neurons);
}

export function seriesTitle({ name, note }: Series): string {
  return note ? `${name}, ${note}` : name;
}

export function heldSeed({ held, seed, orderSeed }: Planned): number {
  return held === "start" ? seed : orderSeed;
}

/** The seed that tells a fit from the others in its series. */
export function ownSeed({ held, seed, orderSeed }: Planned): number {
  return held === "start" ? orderSeed : seed;
}
