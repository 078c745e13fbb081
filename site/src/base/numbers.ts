/** Numbers as every page writes them. pywasm/numbers.py writes them the same way. */

// toLocaleString would build a formatter at every call, which takes longer than drawing a dot.
const formatters = new Map<string, Intl.NumberFormat>();

/** Rounds a half away from zero, as it is written in decimal: 4.5% is 5%. */
function write(value: number, places: number, style: "decimal" | "percent"): string {
  const key = style + places;
  const formatter =
    formatters.get(key) ??
    new Intl.NumberFormat("en", {
      style,
      minimumFractionDigits: places,
      maximumFractionDigits: places,
      signDisplay: "negative",
    });
  formatters.set(key, formatter);
  return minus(formatter.format(value));
}

/** With a real minus sign. */
export function minus(value: number | string): string {
  return String(value).replace("-", "−");
}

export function fixed(value: number, places: number): string {
  return write(value, places, "decimal");
}

export function whole(value: number): string {
  return fixed(value, 0);
}

export function threePlaces(value: number): string {
  return fixed(value, 3);
}

/** Three significant figures. */
export function brief(value: number): string {
  return minus(Number(value.toPrecision(3)));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${whole(count)} ${whole(count) === "1" ? one : many}`;
}

/** It adds decimal places so that a rare thing is not 0%, nor a nearly sure one 100%. */
export function percent(share: number, places = 0): string {
  const text = write(share, places, "percent");
  const misleads = 0 < share && share < 1 && [0, 100].includes(Number.parseFloat(text));
  return misleads && places < 3 ? percent(share, places + 1) : text;
}

/** A difference of shares in percentage points, without a needless decimal: a tick or a margin. */
export function points(difference: number): string {
  return write(difference, 2, "percent").replace(/\.?0*%/, "");
}

/** A difference of shares in percentage points, with its sign. */
export function signed(difference: number, places = 1): string {
  const text = write(difference, places, "percent").slice(0, -1);
  return Number(text) > 0 ? `+${text}` : text;
}

/** The lowest score to the highest, or the one score if they read the same. */
export function span(scores: number[]): string {
  return [...new Set([Math.min(...scores), Math.max(...scores)].map(threePlaces))].join(" to ");
}

export function duration(seconds: number): string {
  if (seconds >= 90) return `${whole(seconds / 60)} min`;
  return `${fixed(seconds, seconds < 1 ? 2 : Number(seconds < 10))} s`;
}
