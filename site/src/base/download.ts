/** Files for the reader to keep. */
import Papa from "papaparse";

export function download(name: string, content: BlobPart, type = "text/plain"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function downloadCsv(name: string, fields: string[], data: unknown[][]): void {
  download(name, Papa.unparse({ fields, data }, { escapeFormulae: true }), "text/csv");
}
