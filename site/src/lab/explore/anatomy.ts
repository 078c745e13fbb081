/** What each neuron and each input does for a fit, found by forward passes. */
import { EDGE, type Knot } from "../../figures/square";
import {
  logits,
  type Neuron,
  neuronsOf,
  type Sample,
  score,
  scoreLogits,
  type Weights,
} from "../../network/network";

export const NEGLIGIBLE_F1 = 0.002;
const HINGE_POINTS = 200;
const SHUFFLED_ROWS = 5000;
const CORNERS: Knot[] = [
  [-EDGE, -EDGE],
  [EDGE, -EDGE],
  [EDGE, EDGE],
  [-EDGE, EDGE],
];

export type Role = "dead" | "redundant" | "always on" | "no bend" | "bends";

export interface Hinge {
  ends: Knot[]; // where it meets the square's sides: two points, or none
  firing: Knot[]; // the polygon in which the neuron fires
}

export function hingeOf({ x, y, bias }: Neuron): Hinge {
  const hinge: Hinge = { ends: [], firing: [] };
  const input = ([atX, atY]: Knot) => x * atX + y * atY + bias;
  CORNERS.forEach((from, index) => {
    const to = CORNERS[(index + 1) % 4];
    if (input(from) > 0) hinge.firing.push(from);
    if (input(from) > 0 === input(to) > 0) return;
    const crossing = between(from, to, input(from) / (input(from) - input(to)));
    hinge.ends.push(crossing);
    hinge.firing.push(crossing);
  });
  return hinge;
}

export function switchedOff(weights: Weights, off: Iterable<number>): Weights {
  const result = weights.slice();
  for (const neuron of off) result[(3 * (weights.length - 1)) / 4 + neuron] = 0;
  return result;
}

/** Each neuron's role. "Redundant" means that switching it off, alone, costs next to nothing. */
export function rolesOf(weights: Weights, sample: Sample): Role[] {
  const whole = logits(weights, sample.points);
  const { f1 } = scoreLogits(whole, sample.labels);
  return neuronsOf(weights).map((neuron) => {
    const { x, y, bias, output } = neuron;
    const own = logits(Float32Array.of(x, y, bias, output, 0), sample.points);
    if (own.every((value) => value === 0)) return "dead";
    const without = whole.map((value, row) => value - own[row]);
    if (f1 - scoreLogits(without, sample.labels).f1 < NEGLIGIBLE_F1) return "redundant";
    if (own.every((value) => value !== 0)) return "always on";
    return crossesBoundary(weights, hingeOf(neuron)) ? "bends" : "no bend";
  });
}

/**
 * The accuracy lost when one input is taken from another row. The rows are in random order. One
 * shuffle of a small table says little, so it takes the mean of several.
 */
export function inputImportance(weights: Weights, sample: Sample): number[] {
  const { points, labels } = sample;
  const { accuracy } = score(weights, sample);
  const shuffles = Math.min(labels.length, Math.ceil(SHUFFLED_ROWS / labels.length));
  return [0, 1].map((input) => {
    let total = 0;
    for (let shift = 1; shift <= shuffles; shift++) {
      const shuffled = points.map((value, at) =>
        at % 2 === input ? points[(at + 2 * shift) % points.length] : value,
      );
      total += score(weights, { points: shuffled, labels }).accuracy;
    }
    return accuracy - total / shuffles;
  });
}

export function between([x0, y0]: Knot, [x1, y1]: Knot, share: number): Knot {
  return [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
}

function crossesBoundary(weights: Weights, { ends: [from, to] }: Hinge): boolean {
  if (!to) return false;
  const along = Array.from({ length: HINGE_POINTS + 1 }, (_, i) =>
    between(from, to, i / HINGE_POINTS),
  );
  const output = logits(weights, Float32Array.from(along.flat()));
  return output.some((value) => value > 0) && output.some((value) => value <= 0);
}
