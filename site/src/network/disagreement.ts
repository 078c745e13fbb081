/** How much of the square two networks class differently, on the grid that pictures are drawn from. */
import { logits, type Weights } from "./network";

const EDGE = 10;
export const GRID = 100; // points a side, including both ends

/** Row by row, from the bottom. */
const gridPoints = Float32Array.from({ length: 2 * GRID * GRID }, (_, index) => {
  const point = index >> 1;
  return (2 * EDGE * (index % 2 ? Math.floor(point / GRID) : point % GRID)) / (GRID - 1) - EDGE;
});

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

/** At each grid point, how many of the networks say class A. */
export function votes(networks: readonly Weights[]): Uint16Array {
  const counts = new Uint16Array(GRID ** 2);
  for (const bits of networks.map(answers)) {
    for (let at = 0; at < counts.length; at++) counts[at] += (bits[at >> 5] >>> (at & 31)) & 1;
  }
  return counts;
}

/** One bit a grid point, so that thousands of fits can be compared in pairs. */
function answers(weights: Weights): Int32Array {
  const kept = known.get(weights);
  if (kept) return kept;
  const bits = new Int32Array(Math.ceil(GRID ** 2 / 32));
  logits(weights, gridPoints).forEach((logit, at) => {
    if (logit > 0) bits[at >> 5] |= 1 << (at & 31);
  });
  known.set(weights, bits);
  return bits;
}
