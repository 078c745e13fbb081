/** The grid of points on which a network is drawn, and on which two networks are compared. */
import { logits, type Weights } from "./network";

export const EDGE = 10; // the square runs from -EDGE to EDGE both ways
export const GRID = 100; // points a side, including both ends

export function gridToSquare(index: number): number {
  return (2 * EDGE * index) / (GRID - 1) - EDGE;
}

const gridPoints = Float32Array.from({ length: 2 * GRID * GRID }, (_, index) => {
  const point = index >> 1;
  return gridToSquare(index % 2 ? Math.floor(point / GRID) : point % GRID);
});

/** Row by row, from the bottom. */
export function gridLogits(weights: Weights): Float64Array {
  return logits(weights, gridPoints);
}
