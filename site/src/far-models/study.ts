/** A far-models study, as precompute/formats/far.py defines it, and ways to look things up in it. */

export type Verdict = "equivalent" | "worse" | "inconclusive";
export type Method = "control" | "reliance" | "hinge" | "paper" | "printed" | "ban" | "named";

export interface Interval {
  estimate: number;
  low: number;
  high: number;
}

export interface Model {
  name: string;
  method: Method;
  step: number;
  accuracy: Interval;
  gap: Interval;
  verdict: Verdict;
  balanced_accuracy: number;
  recall: number[];
  given_up: number[];
  confusion: number[][];
  predicted: number[];
  against_ban: Interval | null;
  importance: number[];
  rank: number[];
  old: number[];
  without: number[];
  overlaps: { k: number; shared: number }[];
  shuffled_accuracy: number;
  shuffle_cost: Interval;
  let_go: boolean;
  top_alone: number;
  stand_ins: { old: number; new: number; correlation: number }[];
  map_x: number[];
  map_y: number[];
  cluster: number[];
  folds: { top: number[] }[];
}

export interface Study {
  source: string;
  label: string;
  notes: string[];
  settings: { far: number; margin: number; folds: number; seed: number; method: Method };
  top: number;
  features: string[];
  marked: number[];
  classes: string[];
  patients: string[];
  labels: number[];
  models: Model[];
  controls_accuracy: Interval;
  has_signal: boolean;
  baselines: { majority: number; random_sets: number[] };
  curve: { step: number; old_count: number; accuracy: Interval; gap: Interval; verdict: Verdict }[];
  disagreement: number[][];
  cluster_agreement: number[][];
  conclusion: string[];
}

export function byMethod(study: Study, ...methods: Method[]): Model[] {
  return methods.flatMap((method) => study.models.filter((model) => model.method === method));
}

/** Infinity for a feature with no weight, whose stored rank only reflects the table's order. */
export function rankIn(model: Model, feature: number): number {
  return model.importance[feature] > 0 ? model.rank[feature] : Number.POSITIVE_INFINITY;
}

/** A model's `k` most important features, in order. */
export function topOf(model: Model, k: number): number[] {
  const top: number[] = [];
  model.rank.forEach((rank, feature) => {
    if (rank <= k && model.importance[feature] > 0) top[rank - 1] = feature;
  });
  return top;
}

/** The features in any of these models' top `k`: the most often named first, then the highest. */
export function namedBy(models: Model[], k: number): { feature: number; times: number }[] {
  const features = new Set(models.flatMap((model) => topOf(model, k)));
  return [...features]
    .map((feature) => {
      const ranks = models.map((model) => rankIn(model, feature)).filter((rank) => rank <= k);
      return { feature, times: ranks.length, total: ranks.reduce((sum, rank) => sum + rank) };
    })
    .sort((a, b) => b.times - a.times || a.total - b.total);
}
