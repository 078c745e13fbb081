/** Values in a table's own units, with as many digits as the column's range needs. */
import { minus } from "../../base/numbers";

/** Rounded to a power of ten no larger than `step`, so that 51.498 and 51.521 stay apart. */
export function roundedTo(value: number, step: number): number {
  const power = Math.floor(Math.log10(step));
  return Number((Math.round(value / 10 ** power) * 10 ** power).toPrecision(15));
}

/** For an axis, where `unit` is a twentieth of its length. */
export function inUnits(value: number, unit: number): string {
  return minus(roundedTo(value, unit / 2));
}
