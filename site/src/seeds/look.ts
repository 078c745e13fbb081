/** What the lesson's charts have in common. */
export const PURPLE = "var(--purple)";
export const ORANGE = "var(--orange)";
export const MUTED = "var(--muted)";
export const INK = "var(--ink)";

export const FRAME = { marginLeft: 44, marginTop: 30, marginRight: 16, marginBottom: 42 };

/** Keeps a label readable where it crosses a mark. */
export const HALO = { fill: INK, stroke: "var(--card)", strokeWidth: 4, fontWeight: 600 };

/** Never rounds a rare thing to 0%, or an unsure one to 100%. */
export function percent(share: number): string {
  if (share > 0.999 && share < 1) return "over 99.9%";
  const fine = (share > 0 && share < 0.01) || (share > 0.99 && share < 1);
  return `${(100 * share).toFixed(fine ? 1 : 0)}%`;
}
