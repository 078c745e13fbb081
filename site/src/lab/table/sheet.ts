/** CSV text, as spreadsheets save it, into a header and rows that know their line numbers. */
import Papa from "papaparse";
import { whole } from "../../base/numbers";
import { limits } from "../state/config";
import { looksNumeric } from "./numbers";

export interface Row {
  line: number;
  cells: string[];
}

export interface Sheet {
  header: string[];
  rows: Row[];
  separator: string;
}

// In order of trust: a file with decimal commas also splits evenly at its commas.
const SEPARATORS = ["\t", ";", "|", ","];
const GLANCE = 200; // lines

export function readSheet(text: string): Sheet {
  if (text.includes("\0")) {
    throw new Error("This is not UTF-8 text. In your spreadsheet, save it as “CSV UTF-8”.");
  }
  const lines = text.replace(/\r\n?/g, "\n");
  const fits = SEPARATORS.map((mark) => split(lines, mark, GLANCE).filter(isTableRow).length);
  const separator = SEPARATORS[fits.findIndex((fit) => fit > Math.max(...fits) / 2)] ?? ",";
  const all = split(lines, separator, limits.tableRows + GLANCE);

  const firstNumbers = all.findIndex(
    (row) => isTableRow(row) && row.cells.filter(looksNumeric).length >= 2,
  );
  if (firstNumbers < 0) {
    throw new Error("No row has two numbers and a label, separated by commas, semicolons or tabs.");
  }
  // Anything above the header is a title. Anything below it is data, however bad.
  const headerAt = all.slice(0, firstNumbers).findLastIndex(isHeader);
  const rows = all.slice(headerAt < 0 ? all.findIndex(isTableRow) : headerAt + 1);
  if (rows.length > limits.tableRows || all.length === limits.tableRows + GLANCE) {
    throw new Error(`This table has over ${whole(limits.tableRows)} rows. Use a sample of it.`);
  }
  const names = all[headerAt]?.cells ?? all[firstNumbers].cells.map(() => "");
  return { header: names.map((name, index) => name || `Column ${index + 1}`), rows, separator };
}

function isTableRow({ cells }: Row): boolean {
  return cells.length >= 3 && cells.filter(Boolean).length >= 2;
}

function isHeader({ cells }: Row): boolean {
  const names = cells.filter(Boolean);
  return new Set(names).size >= 3 && !names.some(looksNumeric);
}

/** Up to `most` rows that are not blank. */
function split(text: string, delimiter: string, most: number): Row[] {
  const rows: Row[] = [];
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    step({ data }, parser) {
      const cells = data.map((cell) => cell.trim());
      if (cells.some(Boolean)) rows.push({ line, cells });
      line += data.join("").split("\n").length; // a quoted cell may hold line breaks
      if (rows.length === most) parser.abort();
    },
  });
  return rows;
}
