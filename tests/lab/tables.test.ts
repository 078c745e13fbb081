// The lab's table reader. test_readers.py runs these.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { guessColumns, readColumns } from "../../site/src/lab/table/columns";
import { decode, readSheet } from "../../site/src/lab/table/sheet";
import { inUnits } from "../../site/src/lab/table/units";
import cases from "../far/number-cases.json";

fc.configureGlobal({ seed: 1, numRuns: 200 });

function readTable(text) {
  const sheet = readSheet(text);
  return readColumns(sheet, guessColumns(sheet));
}

const rowsOf = (count, write) => Array.from({ length: count }, (_, row) => write(row)).join("\n");
const BODY = rowsOf(8, (row) => `${row * row}.5,${9 - 2 * row},${row % 2 ? "yes" : "no"}`);

test("a table reads the same however a spreadsheet saved it", () => {
  const value = fc.integer({ min: -1e7, max: 1e7 }).map((whole) => whole / 100);
  const style = fc.record({
    separator: fc.constantFrom(",", ";", "\t"),
    mark: fc.constantFrom(".", ","),
    newline: fc.constantFrom("\n", "\r\n", "\r"),
    title: fc.constantFrom("", "Survey 2024\n", "sep=;\n", "My data, part 2\n\n"),
    gaps: fc.boolean(),
    shout: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(fc.tuple(value, value), { minLength: 6 }), style, (points, style) => {
      const { separator, mark, newline, title, gaps, shout } = style;
      const labels = points.map((_, row) => row % 2);
      const rows = points.map((point, row) => [
        ...point.map((number) => String(number).replace(".", mark)),
        ["no", shout && row > 1 ? "YES " : "yes"][labels[row]],
      ]);
      const lines = [["x", "y", "label"], ...rows].map((cells) =>
        cells.map((cell) => (cell.includes(separator) ? `"${cell}"` : cell)).join(separator),
      );
      const text = title + lines.join(gaps ? `\n${separator.repeat(2)}\n` : "\n");
      const [x, y] = [0, 1].map((column) => points.map((point) => point[column]));
      assert.deepEqual(readTable(text.replaceAll("\n", newline)), {
        table: { columns: ["x", "y"], label: "label", classes: ["yes", "no"], x, y, labels },
        badRows: [],
      });
    }),
  );
});

test("what is unclear or wrong in a table is named", () => {
  assert.throws(() => readTable("x;y;c\n5;7;a\n1,234;2;b"), /Line 3: “1,234” can be read two/);
  assert.throws(() => readTable("x,y,c\n1,2,a\n4,2,b\n1,3,c\n9,4,d"), /“c” has 4 values/);
  assert.throws(() => readTable("a,b\n1,2"), /two numbers and a label/);
  assert.deepEqual(readTable('x,y,c,note\nNA,NA,a\n\n4,2,b,"two\nlines"\n1,,a\n9,4,a').badRows, [
    "Line 2: “x” is “NA”, not a number.",
    "Line 6: “y” is empty.",
  ]);
});

test("numbers are read as Python reads them", () => {
  for (const { cells, values, refused } of cases) {
    const text = `x,y,c\n${cells.map((cell, row) => `"${cell}",${row},${"ab"[row % 2]}`).join("\n")}`;
    const read = () => readColumns(readSheet(text), { x: 0, y: 1, label: 2 });
    if (values) assert.deepEqual(read().table.x, values);
    else {
      const fail = () => assert.fail(read().badRows.join());
      assert.throws(fail, ({ message }) => message.includes(`“${refused}”`));
    }
  }
});

test("the header is found among titles, units and rows with no numbers", () => {
  const found = (above) => {
    const { table, badRows } = readTable(`${above}\n${BODY}`);
    assert.equal(table.x.length, 8);
    return [table.columns.join(), badRows.length];
  };
  assert.deepEqual(found("Height,Weight,Over\ncm,kg,yes/no"), ["Height,Weight", 1]);
  assert.deepEqual(found("Height,Weight,Over\nNA,n/a,yes"), ["Height,Weight", 1]);
  assert.deepEqual(found("Survey,spring,Leeds\n\nHeight,Weight,Over"), ["Height,Weight", 0]);
  assert.deepEqual(found("2019,2020,Over"), ["2019,2020", 0]);
  assert.deepEqual(found(""), ["Column 1,Column 2", 0]);
  const named = `Name,Town,Height,Weight,Over\nAnn,Leeds,,,yes\n${BODY.replace(/^/gm, "p,York,")}`;
  assert.deepEqual(readTable(named).badRows, ["Line 2: “Height” is empty."]);
  const fromR = `x,y,c\n${BODY.replace(/^/gm, "row,")}`;
  assert.deepEqual(readTable(fromR).table.columns, ["x", "y"]);
});

test("a stray quote never swallows rows", () => {
  fc.assert(
    fc.property(fc.nat(17), fc.nat(19), (opens, closes) => {
      const note = (row) => (row === opens ? '"limp' : row === closes ? '5 ft 2"' : "fine");
      const text = `x,y,c,note\n${rowsOf(20, (row) => `${row}.5,3,${row % 2},${note(row)}`)}`;
      assert.throws(() => readTable(text), new RegExp(`Line ${opens + 2} opens a quote`));
    }),
  );
});

test("text is UTF-8, or is refused", () => {
  assert.equal(decode(Buffer.from("\ufeffGröße")), "Größe");
  assert.throws(() => decode(Buffer.from("Größe", "latin1")), /save it as “CSV UTF-8”/);
});

test("an axis has as many digits as its range needs", () => {
  assert.deepEqual([inUnits(51.49871, 0.0011), inUnits(-0.131234, 0.0011)], ["51.4987", "−0.1312"]);
  assert.deepEqual([inUnits(-10, 1), inUnits(1_700_000_123.4, 30)], ["−10", "1700000120"]);
});
