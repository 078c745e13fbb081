/** What the page and its workers say to each other. pywasm/worker.py is the other end. */
import type { Sample, Scores, Weights } from "../network/network";

/** Where the generator put the worker's script and the runtime's parts. */
export interface Runtime {
  worker: string;
  parts: Record<string, { url: string; bytes: number }>;
}

export type Parts = Record<string, ArrayBuffer>;

/** A `kind` from DATA_KINDS in pywasm/worker.py, with that function's arguments. */
export type Source = { kind: string };

export interface Dataset {
  train: Sample;
  validation: Sample;
  test: Sample;
  hole: Sample | null; // points from where the other three have none
  centre: number[]; // an original value is centre + unit × point
  unit: number[];
}

/** One network for every width and seed. */
export interface Job {
  widths: number[];
  seeds: number[];
  orderSeeds: number[]; // one for each seed; the same numbers, unless they are being told apart
  epochs: number;
  adam: { rate?: number; beta1?: number; beta2?: number };
  far?: Push; // makes them far fits
}

/** What a far fit is pushed away from, and how hard. pywasm/far.py explains it. */
export interface Push {
  push: number;
  ordinary: Weights[];
  earlier: Weights[]; // far fits
}

/** At most `most` of the items, evenly spaced: the ordinary fits that stand for them all. */
export function spreadOver<Item>(items: readonly Item[], most: number): Item[] {
  const count = Math.min(most, items.length);
  return Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)]);
}

/** A network as it is after `epoch` epochs, with its test scores. */
export interface Snapshot {
  neurons: number;
  seed: number;
  orderSeed: number;
  epoch: number;
  weights: Weights;
  scores: Scores;
  train?: Scores; // these two come with the last epoch only
  validation?: Scores;
}

export interface Frame {
  epoch: number;
  weights: Weights;
  loss: number;
}

/** The name of an error that is written for the student, and leaves the worker fit for more. */
export const REFUSED = "Refused";

/** The name of the error for a runtime file that the site no longer has. */
export const GONE = "Gone";

/** The name of the error for an exception in Python that is not a refusal: a bug of ours. */
export const BUG = "PythonBug";

export function refusal(message: string): Error {
  return Object.assign(new Error(message), { name: REFUSED });
}

/** JSON in which a typed array is a list. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, part) => (part instanceof Float32Array ? [...part] : part));
}
