/** What build/sitegen/figures/far_toy.py trained. */
import type { Box } from "../far-fits/Hole";
import type { Scored } from "../far-fits/verdict";
import { type PackedSample, unpackFloats } from "../network/packed";

interface PackedFit {
  weights: string;
  accuracy: number;
}

export interface Stored {
  hole: Box[];
  train: PackedSample;
  ordinary: PackedFit[];
  far: PackedFit[];
}

export function unpackFits(fits: PackedFit[]): Scored[] {
  return fits.map(({ weights, accuracy }) => ({ weights: unpackFloats(weights), accuracy }));
}
