/** What follows from the choice of data: its identity, its names and its true boundary. */

import { minus, points, whole } from "../../base/numbers";
import { EDGE, type Knot, type Region, regionAbove, regionBelow } from "../../figures/square";
import { unpackFloats } from "../../network/packed";
import type { Source } from "../../python/protocol";
import { config, limits } from "./config";
import type { Data } from "./settings";

const shapeRegions = new Map<string, Region>();

export function sourceOf({ knots, shape, table, rows, noise, gap }: Data): Source {
  const drawn = shape ? { kind: "shape", shape } : { kind: "boundary", knots };
  const own = table && { kind: "table", x: table.x, y: table.y, labels: table.labels };
  return own ?? Object.assign(drawn, { rows, noise }, gap && { gap });
}

/** Equal for two choices exactly when they give the same points and labels. */
export function dataKey(data: Data): string {
  return data.table ? `table ${data.table.id}` : JSON.stringify(sourceOf(data));
}

export function presetOf({ knots, shape, table }: Data) {
  if (shape || table) return undefined;
  return config.presets.find((preset) => String(preset.knots) === String(knots));
}

export function dataName(data: Data): string {
  if (data.table) return data.table.name;
  const parts = [
    data.shape ?? presetOf(data)?.name ?? `your boundary of ${data.knots.length} knots`,
    data.rows < limits.rows && `${whole(data.rows)} training points`,
    data.noise > 0 && `${points(data.noise)}% label noise`,
    data.gap && `a gap from ${data.gap.map(minus).join(" to ")}`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function knotsText(knots: readonly Knot[]): string {
  return knots.map(([x, y]) => `(${x}, ${y})`).join(" ");
}

export function classNames({ table }: Data): [string, string] {
  return table?.classes ?? ["orange", "purple"];
}

export function inputNames({ table }: Data): [string, string] {
  return table?.columns ?? ["x", "y"];
}

/** Nobody knows a table's true boundary. */
export function truthOf({ knots, shape, table }: Data): Region | undefined {
  if (table) return undefined;
  const known = config.shapes.find(({ name }) => name === shape);
  if (!known) return regionBelow(knots);
  if (!shapeRegions.has(known.name)) {
    shapeRegions.set(known.name, regionAbove(unpackFloats(known.field)));
  }
  return shapeRegions.get(known.name);
}

/** Counted here as well as in pywasm, because it follows the pointer before Python has loaded. */
export function countBends(knots: readonly Knot[]): number {
  const line: Knot[] = [[-EDGE, knots[0][1]], ...knots, [EDGE, knots[knots.length - 1][1]]];
  const angles = line.slice(1).flatMap(([x, y], index) => {
    const [lastX, lastY] = line[index];
    return x > lastX ? [Math.atan2(y - lastY, x - lastX)] : [];
  });
  return angles.slice(1).filter((angle, i) => Math.abs(angle - angles[i]) > limits.smallestBend)
    .length;
}
