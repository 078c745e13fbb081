/** Numbers as spreadsheets write them. tests/far/number-cases.json holds this and Python alike. */

export type Mark = "." | ",";

export const MISSING = /^(|na|n\/a|#n\/a|<na>|nan|null|\?)$/i;

const PATTERNS = {
  ".": /^[-+]?(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?(e[-+]?\d+)?$/i,
  ",": /^[-+]?(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?(e[-+]?\d+)?$/i,
};

/** Without the currency, percent sign, brackets and spaces that a cell's format adds. */
function bare(cell: string): string {
  if (/^[-\d.,]*$/.test(cell)) return cell;
  return cell
    .trim()
    .replace("−", "-")
    .replace(/^(\p{Sc}\s*-|-\s*\p{Sc})$/u, "0") // an accountant's zero
    .replace(/^([-+(]?)\s*\p{Sc}\s*/u, "$1")
    .replace(/\s*[%\p{Sc}](\)?)$/u, "$1")
    .replace(/^\((.*)\)$/, "-$1")
    .replace(/(?<=\d)[\s'’](?=\d{3}\b)/g, "");
}

/** NaN for anything that is not a number written with this decimal mark. */
export function readNumber(cell: string, mark: Mark): number {
  const text = bare(cell);
  if (!/^[-+]?[.,]?\d/.test(text) || !PATTERNS[mark].test(text)) return Number.NaN;
  const value = Number(text.replaceAll(mark === "." ? "," : ".", "").replace(",", "."));
  if (!Number.isFinite(value)) return Number.NaN;
  return cell.includes("%") ? Number((value / 100).toPrecision(15)) : value;
}

export function looksNumeric(cell: string): boolean {
  return !Number.isNaN(readNumber(cell, ".")) || !Number.isNaN(readNumber(cell, ","));
}

/** The mark that reads more of these cells, or else a cell, such as 1,234, that could be either. */
export function findMark(columns: string[][], separator: string): Mark | { unclear: string } {
  const read = columns.map((cells) => {
    const column = { leadOfPoint: 0, either: [] as string[], cells };
    for (const cell of cells) {
      const [point, comma] = [readNumber(cell, "."), readNumber(cell, ",")];
      column.leadOfPoint += Number(Number.isNaN(comma)) - Number(Number.isNaN(point));
      if (Math.abs(point - comma) > 0) column.either.push(cell);
    }
    return column;
  });
  const lead = read.reduce((sum, { leadOfPoint }) => sum + leadOfPoint, 0);
  const mark = lead < 0 ? "," : ".";
  for (const { leadOfPoint, either, cells } of read) {
    const grouped = either.find((cell) => !cell.includes(mark));
    // A 1,234 among numbers such as 0.53 is as likely a slip, unless others have thousands too.
    const isSlip = leadOfPoint && !cells.some((cell) => /[.,].*[.,]/.test(cell));
    if (grouped && (!lead || isSlip)) return { unclear: grouped };
    // Between commas, 1.234 is taken as it stands, except among counts such as 388.
    const couldBeCounts = separator !== "," || cells.some((cell) => /^\d{3}$/.test(cell));
    if (either.length && !lead && couldBeCounts) return { unclear: either[0] };
  }
  return mark;
}
