/** How the lab writes numbers. */

export function threePlaces(value: number): string {
  return value.toFixed(3);
}

/** The lowest score to the highest, or the one score if they read the same. */
export function span(scores: number[]): string {
  return [...new Set([Math.min(...scores), Math.max(...scores)].map(threePlaces))].join(" to ");
}

/** Three significant figures, with a real minus sign. */
export function brief(value: number): string {
  return String(Number(value.toPrecision(3))).replace("-", "−");
}

export function duration(seconds: number): string {
  if (seconds >= 90) return `${Math.round(seconds / 60)} min`;
  return `${seconds.toFixed(seconds < 1 ? 2 : Number(seconds < 10))} s`;
}

/** Someone's text, cut short enough for a message. */
export function quoted(text: string): string {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}
