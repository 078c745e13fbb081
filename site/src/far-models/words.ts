/** Numbers and names as the figures write them. */
import { whole } from "../base/numbers";
import type { Interval, Method } from "./study";

/** What this study's columns, rows and labels are called. Each takes an s in the plural. */
export interface Nouns {
  feature: string;
  row: string;
  label: string;
}

export const METHODS: Record<Method, { group: string; how: string }> = {
  control: { group: "Controls", how: "ordinary training" },
  reliance: { group: "Far models", how: "pushed off the earlier top lists" },
  hinge: { group: "Far models", how: "pushed down the earlier top lists" },
  ban: { group: "Ban and retrain", how: "trained with the earlier top lists deleted" },
  named: { group: "Your ban", how: "trained without the names you gave" },
  paper: { group: "The paper’s penalty", how: "pushed by the paper’s rank penalty" },
  printed: { group: "The formula as printed", how: "trained with the formula as printed" },
};

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** A difference of shares, in percentage points. */
export function signed(difference: number): string {
  const size = Math.abs(100 * difference).toFixed(1);
  return (Number(size) ? (difference < 0 ? "−" : "+") : "") + size;
}

export function range({ low, high }: Interval, write = percent): string {
  return `${write(low)} to ${write(high)}`;
}

/** A tick or a margin, in percentage points and without needless decimals. */
export function points(share: number): string {
  return minus(Number((100 * share).toFixed(2)));
}

export function minus(value: number | string): string {
  return String(value).replace("-", "−");
}

export function rankText(rank: number): string {
  return Number.isFinite(rank) ? `rank ${whole(rank)}` : "no weight";
}

export function capital(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}
