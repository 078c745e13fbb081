/** How much of the square two networks class differently, on the grid that pictures are drawn from. */
import { GRID, gridLogits } from "./grid";
import type { Weights } from "./network";

const known = new WeakMap<Weights, Int32Array>();

export function disagreement(a: Weights, b: Weights): number {
  const [first, second] = [answers(a), answers(b)];
  let count = 0;
  for (let word = 0; word < first.length; word++) {
    for (let bits = first[word] ^ second[word]; bits; bits &= bits - 1) count++;
  }
  return count / GRID ** 2;
}

/** With the nearest of the others, leaving itself out. It is undefined if there is no other. */
export function leastDisagreement(own: Weights, others: readonly Weights[]): number | undefined {
  const shares = others.filter((other) => other !== own).map((other) => disagreement(own, other));
  return shares.length ? Math.min(...shares) : undefined;
}

/** Over all pairs of two different networks, one from each list. Undefined if there is no pair. */
export function meanDisagreement(own: Weights[], others: readonly Weights[]): number | undefined {
  const shares = own.flatMap((each) =>
    others.filter((other) => other !== each).map((other) => disagreement(each, other)),
  );
  return shares.length ? shares.reduce((sum, share) => sum + share) / shares.length : undefined;
}

/** One bit a grid point, so that thousands of fits can be compared in pairs. */
function answers(weights: Weights): Int32Array {
  const kept = known.get(weights);
  if (kept) return kept;
  const bits = new Int32Array(Math.ceil(GRID ** 2 / 32));
  gridLogits(weights).forEach((logit, at) => {
    if (logit > 0) bits[at >> 5] |= 1 << (at & 31);
  });
  known.set(weights, bits);
  return bits;
}
