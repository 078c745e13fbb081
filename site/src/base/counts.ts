/** Counts as every page writes them. */

// toLocaleString would build a formatter at every call, which takes longer than drawing a dot.
const grouped = new Intl.NumberFormat("en");

export function whole(value: number): string {
  return grouped.format(Math.round(value));
}

export function counted(count: number, noun: string): string {
  return `${whole(count)} ${noun}${Math.round(count) === 1 ? "" : "s"}`;
}
