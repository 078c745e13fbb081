/** SVG paths on the square from -10 to 10. They use data units, with y negated so that it runs up. */
import { contours } from "d3-contour";
import { EDGE, GRID, gridLogits, gridToSquare } from "../network/grid";
import type { Sample, Weights } from "../network/network";

export type Knot = readonly [x: number, y: number];

export { EDGE };

export interface Region {
  area: string; // where the network says class A
  edge: string; // its decision boundary
}

/** A network's predictions on the 100 × 100 grid, traced. */
export function regionOf(weights: Weights): Region {
  return regionAbove(gridLogits(weights));
}

/** Where a value given at each grid point, row by row from the bottom, is above 0. */
export function regionAbove(field: ArrayLike<number>): Region {
  const values = field as number[];
  const region = { area: "", edge: "" };
  for (const ring of contours().size([GRID, GRID]).contour(values, 0).coordinates.flat()) {
    // d3 puts grid point i at i + 0.5, and closes its rings along a frame beyond the grid.
    const onFrame = ring.map((corner) => corner.some((at) => at <= 0 || at >= GRID));
    ring.forEach(([column, row], index) => {
      const at = place([clamp(gridToSquare(column - 0.5)), clamp(gridToSquare(row - 0.5))]);
      region.area += (index ? "L" : "M") + at;
      if (!onFrame[index]) region.edge += (index && !onFrame[index - 1] ? "L" : "M") + at;
    });
  }
  return region;
}

/** The line through the knots, running level from its end knots to the square's sides. */
export function regionBelow(knots: readonly Knot[]): Region {
  const line = knots.toSorted((a, b) => a[0] - b[0]);
  const across: Knot[] = [[-EDGE, line[0][1]], ...line, [EDGE, line[line.length - 1][1]]];
  const edge = `M${across.map(place).join("L")}`;
  return { edge, area: `${edge}V${EDGE}H${-EDGE}Z` };
}

/** Some rows of one class, as a single path of round dots. */
export function dotsOf({ points, labels }: Sample, rows: number[], label: number): string {
  return rows
    .filter((row) => labels[row] === label)
    .map((row) => `M${place([clamp(points[2 * row]), clamp(points[2 * row + 1])])}h0`)
    .join("");
}

export function place([x, y]: Knot): string {
  return `${Math.round(x * 100) / 100} ${Math.round(-y * 100) / 100}`;
}

export function clamp(value: number): number {
  return Math.max(-EDGE, Math.min(EDGE, value));
}
