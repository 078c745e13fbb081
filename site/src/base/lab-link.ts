import type { Knot } from "../figures/square";
import { siteUrl } from "./page";

/** Opens the lab and trains exactly these fits. The lab's state/link.ts has every field. */
export function labLink(
  knots: readonly Knot[],
  fields: Record<string, number | readonly number[]>,
): string {
  const rest = Object.entries(fields).map(([name, value]) => `&${name}=${value}`);
  return siteUrl(`lab/?knots=${knots.join(";")}${rest.join("")}&run=1`);
}
