/** The shapes that the far-fit pictures are made of. A network is traced only once. */
import { type Region, regionAbove } from "../figures/square";
import { gridLogits } from "../network/grid";
import type { Weights } from "../network/network";

const known = new WeakMap<Weights, Region & { field: Float32Array }>();

export function traced(weights: Weights): Region & { field: Float32Array } {
  const kept = known.get(weights);
  if (kept) return kept;
  const field = Float32Array.from(gridLogits(weights));
  const region = { ...regionAbove(field), field };
  known.set(weights, region);
  return region;
}

/** Where at least one of the networks says class A, and where all of them do. */
export function agreement(networks: readonly Weights[]): { some: string; all: string } {
  const fields = networks.map((weights) => traced(weights).field);
  const [highest, lowest] = [fields[0].slice(), fields[0].slice()];
  for (const field of fields) {
    for (let at = 0; at < field.length; at++) {
      if (field[at] > highest[at]) highest[at] = field[at];
      if (field[at] < lowest[at]) lowest[at] = field[at];
    }
  }
  return { some: regionAbove(highest).area, all: regionAbove(lowest).area };
}
