/** Ways to look things up in a far-models study. */
import type { FarResult, Model } from "./schema";

export type { FarResult as Study, FeatureRow, Interval, Model } from "./schema";
export type Verdict = Model["verdict"];

export function byRole(study: FarResult, role: Model["role"]): Model[] {
  return study.models.filter((model) => model.role === role);
}

/** Whether each model reads one short list of features, and nothing else. */
export function hasShortLists({ settings }: FarResult): boolean {
  return settings.size !== null || settings.signature.length > 0;
}

export function splitCount(study: FarResult): number {
  return study.models[0].folds.length;
}

/** Infinity for a feature with no weight. */
export function rankIn(model: Model, feature: number): number {
  return model.rank[feature] ?? Number.POSITIVE_INFINITY;
}

/** The `k` features with the largest mean importance in a model, in order. */
export function topOf(model: Model, k: number): number[] {
  const ranked = [...model.rank.keys()].filter((feature) => rankIn(model, feature) <= k);
  return ranked.sort((a, b) => rankIn(model, a) - rankIn(model, b));
}

/** How many fits these models have over all the splits, and how many of them name each feature. */
export function naming(models: Model[]): { fits: number; times: (feature: number) => number } {
  const lists = models.flatMap(({ folds }) => folds.map(({ top }) => top));
  const counts = new Map<number, number>();
  for (const feature of lists.flat()) counts.set(feature, (counts.get(feature) ?? 0) + 1);
  return { fits: lists.length, times: (feature) => counts.get(feature) ?? 0 };
}

/** The features that these models name in one split: the most often named first, then the highest. */
export function namedIn(models: Model[], split: number): { feature: number; times: number }[] {
  const found = new Map<number, { feature: number; times: number; places: number }>();
  for (const { folds } of models) {
    folds[split].top.forEach((feature, place) => {
      const { times = 0, places = 0 } = found.get(feature) ?? {};
      found.set(feature, { feature, times: times + 1, places: places + place });
    });
  }
  return [...found.values()].sort((a, b) => b.times - a.times || a.places - b.places);
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
