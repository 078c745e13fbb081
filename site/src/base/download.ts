/** Files for the reader to keep. */
import Papa from "papaparse";

export function download(name: string, content: BlobPart, type = "text/plain"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// What a spreadsheet would run. Papa's own pattern misses a formula with a line break in it.
const FORMULA = /^(?![-+]?\d+(\.\d+)?$)(\s*[-+=@]|[\t\r])/;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function downloadCsv(name: string, fields: string[], data: unknown[][]): void {
  const text = Papa.unparse({ fields, data }, { escapeFormulae: FORMULA });
  // Excel garbles accents unless the file opens with a byte order mark.
  download(name, /\P{ASCII}/u.test(text) ? Papa.BYTE_ORDER_MARK + text : text, "text/csv");
}
