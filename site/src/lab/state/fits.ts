/** A fit, and ways to order and group fits. */

import { counted } from "../../base/numbers";
import type { Snapshot } from "../../python/protocol";
import { type Data, DEFAULTS, dataOf, type Recipe, recipeNote, type Settings } from "./settings";

/** Which of the seed's two jobs was the same across a series of fits. */
export type Held = "start" | "order" | null;

export interface Fit extends Snapshot {
  key: string;
  recipe: Recipe;
  held: Held;
  stored: boolean; // precomputed, and not trained in this browser
}

export type Metric = Settings["metric"];

export interface Series {
  name: string;
  note: string;
  fits: Fit[];
}

export function makeFit(snapshot: Snapshot, recipe: Recipe, held: Held, stored = false): Fit {
  return { ...snapshot, key: fitKey(snapshot, recipe, held), recipe, held, stored };
}

export function fitKey(
  { neurons, seed, orderSeed }: Pick<Fit, "neurons" | "seed" | "orderSeed">,
  { epochs, rate, betas }: Recipe,
  held: Held,
): string {
  return [neurons, seed, orderSeed, epochs, rate, betas, held].join(" ");
}

export function isFinished(fit: Fit): boolean {
  return fit.epoch === fit.recipe.epochs;
}

export function fitName({ neurons, seed, orderSeed }: Fit): string {
  const seeds = seed === orderSeed ? `seed ${seed}` : `start ${seed}, order ${orderSeed}`;
  return `${counted(neurons, "neuron")}, ${seeds}`;
}

/** `old` with `fresh` added. A fit that is in both is replaced where it stands. */
export function merged(old: readonly Fit[], fresh: readonly Fit[]): Fit[] {
  return [...new Map([...old, ...fresh].map((fit) => [fit.key, fit])).values()];
}

export function worstFirst(fits: readonly Fit[], metric: Metric): Fit[] {
  return fits.toSorted((a, b) => a.scores[metric] - b.scores[metric]);
}

export function extremes(fits: readonly Fit[], metric: Metric) {
  const ranked = worstFirst(fits, metric);
  const last = ranked.length - 1;
  return { worst: ranked[0], median: ranked[last >> 1], best: ranked[last] };
}

/** Fits that differ only by their seeds, narrowest first. Each series is a row of the swarm. */
export function seriesOf(fits: readonly Fit[]): Series[] {
  const groups = new Map<string, Series>();
  for (const fit of fits) {
    const { neurons, recipe, held } = fit;
    const same = held && `same ${held} (${held === "start" ? fit.seed : fit.orderSeed})`;
    const key = `${neurons} ${recipe.epochs} ${recipe.rate} ${recipe.betas} ${same}`;
    const series = groups.get(key) ?? {
      name: counted(neurons, "neuron"),
      note: [recipeNote(recipe), same].filter(Boolean).join(", "),
      fits: [],
    };
    series.fits.push(fit);
    groups.set(key, series);
  }
  return [...groups.values()].sort((a, b) => a.fits[0].neurons - b.fits[0].neurons);
}

/** The settings that train this one fit again. */
export function settingsOf(fit: Fit, data: Data): Settings {
  return {
    ...DEFAULTS,
    ...dataOf(data),
    ...fit.recipe,
    neurons: [fit.neurons],
    seeds: [fit.seed],
    order: fit.orderSeed === fit.seed ? null : fit.orderSeed,
  };
}
