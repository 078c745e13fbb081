/** Three chosen columns of a sheet, as points and labels. */

import { counted } from "../../base/numbers";
import { quoted } from "../../base/quoted";
import type { Table } from "../state/settings";
import { findMark, looksNumeric, type Mark, MISSING, readNumber } from "./numbers";
import type { Row, Sheet } from "./sheet";

export interface Choice {
  x: number;
  y: number;
  label: number;
  mark?: Mark; // found from the numbers, unless given
  swapped?: boolean; // the other class is A
}

export interface Reading {
  table: Omit<Table, "id" | "name">;
  badRows: string[]; // each names its line; the table leaves them out
}

const POSITIVE = /^(1|true|yes|y|pos|positive|a)$/;

/** A first guess: the last column with two values, and the first two others that are numbers. */
export function guessColumns({ header, rows }: Sheet): Choice {
  const step = Math.ceil(rows.length / 500);
  const some = rows.filter((_, index) => index % step === 0);
  const columns = header.map((_, column) => some.map(({ cells }) => cells[column] ?? ""));
  const twoValued = columns.findLastIndex((cells) => countLabels(cells).length === 2);
  const label = twoValued < 0 ? header.length - 1 : twoValued;
  const isRowNumber = (cells: string[]) =>
    cells.every((cell, index) => Number(cell) === Number(cells[0]) + index * step);
  const merit = columns.map(
    (cells, column) =>
      2 * Number(cells.filter(looksNumeric).length > cells.length / 2) -
      Number(isRowNumber(cells) || /(^|[\W_])id$/i.test(header[column])),
  );
  const [x, y] = [...header.keys()]
    .filter((column) => column !== label)
    .sort((a, b) => merit[b] - merit[a])
    .slice(0, 2)
    .sort((a, b) => a - b);
  return { x, y, label };
}

export function readColumns({ header, rows, separator }: Sheet, choice: Choice): Reading {
  const { x, y, label } = choice;
  if (new Set([x, y, label]).size < 3) throw new Error("Choose three different columns.");
  const cell = (row: Row, column: number) => row.cells[column] ?? "";
  const numbers = [x, y].map((column) => rows.map((row) => cell(row, column)));
  const mark = choice.mark ?? findMark(numbers, separator);
  if (typeof mark !== "string") {
    const { line } = rows[numbers.flat().indexOf(mark.unclear) % rows.length];
    throw new Error(
      `Line ${line}: ${quoted(mark.unclear)} can be read two ways. Choose the decimal mark.`,
    );
  }

  const found = countLabels(rows.map((row) => cell(row, label)));
  const strays = found.slice(2).reduce((sum, { count }) => sum + count, 0);
  if (!found.length) throw new Error(`${quoted(header[label])} is empty. Choose another label.`);
  // A few strays are slips of the hand. Any more are a third class.
  if (found.length < 2 || strays > Math.max(1, found[1].count / 10)) {
    const examples = found.slice(0, 4).map(({ name }) => quoted(name));
    throw new Error(
      `${quoted(header[label])} has ${counted(found.length, "value")} (${examples.join(", ")}` +
        `${found.length > 4 ? ", …" : ""}). The label needs exactly two.`,
    );
  }
  const classes = found
    .slice(0, 2)
    .sort((p, q) => +POSITIVE.test(q.key) - +POSITIVE.test(p.key) || p.key.localeCompare(q.key));
  const [a, b] = choice.swapped ? classes.reverse() : classes;

  const reading: Reading = {
    table: {
      columns: [header[x], header[y]],
      label: header[label],
      classes: [a.name, b.name],
      x: [],
      y: [],
      labels: [],
    },
    badRows: [],
  };
  for (const row of rows) {
    const point = [x, y].map((column) => readNumber(cell(row, column), mark));
    const key = labelKey(cell(row, label));
    const bad = [x, y].find((_, index) => Number.isNaN(point[index]));
    const fault = (column: number, what: string) =>
      `${quoted(header[column])} is ${cell(row, column) ? `${quoted(cell(row, column))}, ${what}` : "empty"}`;
    const problem =
      (row.cells.slice(header.length).some(Boolean) && "there are more cells than columns") ||
      (bad !== undefined && fault(bad, "not a number")) ||
      (key !== a.key && key !== b.key && fault(label, "not one of the two classes"));
    if (problem) reading.badRows.push(`Line ${row.line}: ${problem}.`);
    else {
      reading.table.x.push(point[0]);
      reading.table.y.push(point[1]);
      reading.table.labels.push(key === a.key ? 1 : 0);
    }
  }
  return reading;
}

/** "Yes" and "yes" are one label, as are "1" and "1.0". */
function labelKey(cell: string): string {
  return cell
    .normalize()
    .toLowerCase()
    .replace(/^(-?\d+)[.,]0{1,2}$/, "$1");
}

/** The commonest first. */
function countLabels(cells: string[]) {
  const found = new Map<string, { key: string; name: string; count: number }>();
  for (const name of cells) {
    const key = labelKey(name);
    const entry = found.get(key) ?? { key, name, count: 0 };
    entry.count++;
    if (!MISSING.test(key)) found.set(key, entry);
  }
  return [...found.values()].sort((a, b) => b.count - a.count);
}
