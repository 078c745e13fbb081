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
}

/** A network as it is after `epoch` epochs, with its test scores. */
export interface Snapshot {
  neurons: number;
  seed: number;
  orderSeed: number;
  epoch: number;
  weights: Weights;
  scores: Scores;
}

export interface Frame {
  epoch: number;
  weights: Weights;
  loss: number;
}

/** The name of an error that is written for the student, and leaves the worker fit for more. */
export const REFUSED = "Refused";

export function refusal(message: string): Error {
  return Object.assign(new Error(message), { name: REFUSED });
}
