/** A CSV file, as spreadsheets save it, into a header and rows that know their line numbers. */
import Papa from "papaparse";
import { whole } from "../../base/numbers";
import { limits } from "../state/config";
import { looksNumeric, MISSING } from "./numbers";

export interface Row {
  line: number;
  cells: string[];
}

export interface Sheet {
  header: string[];
  headerLine?: number; // there is none if the file starts with its data
  titles: number; // lines above these that are not blank
  rows: Row[];
  separator: string;
}

// In order of trust: a file with decimal commas also splits evenly at its commas.
const SEPARATORS = ["\t", ";", "|", ","];
const GLANCE = 200; // lines
const LONGEST_LINE = 1e6;
const NOT_TEXT = "This is not UTF-8 text. In your spreadsheet, save it as “CSV UTF-8”.";

export function decode(bytes: ArrayBuffer | Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(NOT_TEXT);
  }
}

export function readSheet(text: string): Sheet {
  if (text.includes("\0")) throw new Error(NOT_TEXT);
  const lines = text.replace(/\r\n?/g, "\n");
  checkLengths(lines);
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
  const headerAt = findHeader(all, firstNumbers);
  const start = headerAt < 0 ? all.findIndex(isTableRow) : headerAt + 1;
  const rows = all.slice(start);
  if (rows.length > limits.tableRows || all.length === limits.tableRows + GLANCE) {
    throw new Error(`This table has over ${whole(limits.tableRows)} rows. Use a sample of it.`);
  }
  const names = all[headerAt]?.cells ?? all[firstNumbers].cells.map(() => "");
  for (const row of rows) checkQuotes(row, separator, names.length);
  // R names every column but the first, which holds its row names.
  const isShort = rows.every(({ cells }) => cells.length === names.length + 1);
  const header = isShort && rows.some(({ cells }) => cells.at(-1)) ? ["", ...names] : names;
  return {
    header: header.map((name, index) => name || `Column ${index + 1}`),
    headerLine: all[headerAt]?.line,
    titles: headerAt < 0 ? start : headerAt,
    rows,
    separator,
  };
}

function isTableRow({ cells }: Row): boolean {
  return cells.length >= 3 && cells.filter(Boolean).length >= 2;
}

/** The row that names the most columns. Of two together, the second gives units or is data. */
function findHeader(all: Row[], firstNumbers: number): number {
  const named = all.slice(0, firstNumbers).map(({ cells }) => {
    const names = cells.filter((cell) => !MISSING.test(cell));
    return names.some(looksNumeric) ? 0 : new Set(names).size;
  });
  const most = named.reduce((a, b) => Math.max(a, b), 0);
  if (most < 3) {
    const first = all.findIndex(isTableRow);
    return namesAColumn(all[first], all.slice(first + 1, GLANCE)) ? first : -1;
  }
  // A header may leave its first column unnamed, so one name fewer is as good.
  const isFull = (at: number) => named[at] >= Math.max(3, most - Number(!all[at].cells[0]));
  let at = named.findLastIndex((_, each) => isFull(each));
  while (at > 0 && isFull(at - 1) && all[at - 1].line === all[at].line - 1) at--;
  return at;
}

/** A header may have years for names. It then still has a word over the labels that is no label. */
function namesAColumn({ cells }: Row, below: Row[]): boolean {
  return cells.some((name, column) => {
    const others = new Set(below.map((row) => row.cells[column]?.toLowerCase()).filter(Boolean));
    const isWord = !MISSING.test(name) && !looksNumeric(name);
    return isWord && others.size === 2 && !others.has(name.toLowerCase());
  });
}

function checkLengths(text: string): void {
  for (let at = 0; at + LONGEST_LINE < text.length; at += LONGEST_LINE) {
    if (!text.slice(at, at + LONGEST_LINE).includes("\n")) {
      throw new Error("This file has a line of over 1 MB. Keep only the columns that you need.");
    }
  }
}

/** A cell may hold line breaks. One that holds whole rows as well began with a stray quote. */
function checkQuotes({ line, cells }: Row, separator: string, width: number): void {
  for (const cell of cells.filter((each) => each.includes("\n"))) {
    const breaks = cell.split("\n").filter((part) => part.trim()).length - 1;
    const parts = cell.split(separator);
    const hasNumbers = parts.some((part) => looksNumeric(part.trim()));
    if (hasNumbers && parts.length - 1 >= 0.9 * breaks * (width - 1)) {
      throw new Error(
        `Line ${line} opens a quote (") that runs on into the rows below it. Close the quote, or remove it.`,
      );
    }
  }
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
