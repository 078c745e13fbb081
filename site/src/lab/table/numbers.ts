/** Numbers as spreadsheets write them, with either decimal mark. */

export type Mark = "." | ",";

const PATTERNS = {
  ".": /^[-+]?(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?(e[-+]?\d+)?$/i,
  ",": /^[-+]?(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?(e[-+]?\d+)?$/i,
};

/** NaN for anything that is not a number written with this decimal mark. */
export function readNumber(cell: string, mark: Mark): number {
  const text = cell
    .replace("−", "-")
    .replace(/(?<=\d)[\s'’](?=\d{3}\b)/g, "")
    .replace(/\s?\p{Sc}\s?|\s?%$/u, "");
  if (!/\d/.test(text) || !PATTERNS[mark].test(text)) return Number.NaN;
  const value = Number(text.replaceAll(mark === "." ? "," : ".", "").replace(",", "."));
  if (!Number.isFinite(value)) return Number.NaN;
  return cell.endsWith("%") ? value / 100 : value;
}

export function looksNumeric(cell: string): boolean {
  return !Number.isNaN(readNumber(cell, ".")) || !Number.isNaN(readNumber(cell, ","));
}

/** The mark that reads more of these cells, or else a cell, such as 1,234, that could be either. */
export function findMark(cells: string[], separator: string): Mark | { unclear: string } {
  let leadOfPoint = 0;
  let unclear: string | undefined;
  for (const cell of cells) {
    const [point, comma] = [readNumber(cell, "."), readNumber(cell, ",")];
    leadOfPoint += Number(Number.isNaN(comma)) - Number(Number.isNaN(point));
    // Nobody who separates by commas groups thousands by points.
    const plain = separator === "," && !cell.includes(",");
    if (Math.abs(point - comma) > 0 && !plain) unclear ??= cell;
  }
  if (leadOfPoint) return leadOfPoint > 0 ? "." : ",";
  return unclear ? { unclear } : ".";
}
