/** Edits to a boundary. Each keeps it valid: in the square, in x order, no two knots on one x. */
import { clamp, EDGE, type Knot } from "../../figures/square";
import type { Data } from "../state/settings";

type Knots = Data["knots"];

const GRAIN = 100; // positions are rounded to hundredths, which keeps links short

/** The knots with one more, at or right beside `wanted`, and where it comes in their order. */
export function withKnot(knots: Knots, wanted: Knot, away = 1): [Knots, number] {
  const taken = new Set(knots.map(([x]) => x));
  let [x, y] = wanted.map((value) => Math.round(clamp(value) * GRAIN));
  for (let step = away; taken.has(x / GRAIN); x += step) {
    if (Math.abs(x + step) > EDGE * GRAIN) step = -step;
  }
  const index = knots.filter(([other]) => other < x / GRAIN).length;
  return [knots.toSpliced(index, 0, [x / GRAIN + 0, y / GRAIN + 0]), index]; // + 0 unsigns a zero
}

export function withKnotMoved(knots: Knots, index: number, to: Knot): [Knots, number] {
  return withKnot(knots.toSpliced(index, 1), to, to[0] < knots[index][0] ? -1 : 1);
}

/** The middle of the stretch after a knot, or before the last one. */
export function midpoint(knots: Knots, index: number): Knot {
  const first = Math.min(index, knots.length - 2);
  const [[x0, y0], [x1, y1]] = knots.slice(first, first + 2);
  return [(x0 + x1) / 2, (y0 + y1) / 2];
}
