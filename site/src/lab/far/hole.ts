import type { Box } from "../../far-fits/Hole";
import { EDGE } from "../../figures/square";
import { config } from "../state/config";
import type { Data } from "../state/settings";

/** Where this data has no points: in a shape's own hole, and in the gap. */
export function holeOf({ shape, table, gap }: Data): Box[] {
  if (table) return [];
  const own = config.shapes.find(({ name }) => name === shape)?.hole ?? [];
  return gap ? [...own, [gap[0], gap[1], -EDGE, EDGE]] : own;
}
