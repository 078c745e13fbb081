// Seeded property tests of the link, saved-lab and table readers. test_readers.py runs them.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { labQuery } from "../../site/src/base/lab-link";
import { withKnot } from "../../site/src/lab/design/knots";
import { makeFit } from "../../site/src/lab/state/fits";
import { linkFields, readLink } from "../../site/src/lab/state/link";
import { type Lab, readLab, writeLab } from "../../site/src/lab/state/saved";
import { DEFAULTS, dataOf, recipeOf } from "../../site/src/lab/state/settings";
import { guessColumns, readColumns } from "../../site/src/lab/table/columns";
import { readSheet } from "../../site/src/lab/table/sheet";
import { score } from "../../site/src/network/network";
import { plan } from "../../site/src/python/plan";

fc.configureGlobal({ seed: 1, numRuns: 200 });

const between = (min, max) => fc.double({ min, max, noNaN: true }).map((value) => value + 0);
const ascending = (values) => values.toSorted((a, b) => a - b);
const seeds = fc.uniqueArray(fc.integer({ min: 0, max: 2 ** 32 - 1 }), { minLength: 1 });
const widths = fc.uniqueArray(fc.integer({ min: 1, max: 64 }), { minLength: 1 }).map(ascending);
const knot = fc.tuple(between(-10, 10), between(-10, 10));
const settings = fc
  .record({
    knots: fc
      .uniqueArray(knot, { minLength: 2, selector: ([x]) => x })
      .map((knots) => knots.toSorted((a, b) => a[0] - b[0])),
    neurons: widths,
    seeds,
    epochs: fc.integer({ min: 1, max: 5000 }),
    rate: between(1e-9, 1e25),
    betas: fc.tuple(between(0, 0.9999), between(0, 0.9999)),
    noise: between(0, 0.5),
    exercise: fc.boolean(),
  })
  .map((some) => ({ ...DEFAULTS, ...some }));

const writeLink = (own, fits = []) => labQuery(linkFields(own, fits));

const spliced = (text, at, junk) =>
  text.slice(0, at % text.length) + junk + text.slice((at % text.length) + 1);

function readTable(text) {
  const sheet = readSheet(text);
  return readColumns(sheet, guessColumns(sheet));
}

function labOf(own) {
  const weights = Float32Array.of(1 / 3, -2e-30, 3, 4e20, 5);
  const scores = score(weights, { points: Float32Array.of(1, 2), labels: Uint8Array.of(1) });
  const snapshot = { neurons: 1, seed: 5, orderSeed: 6, epoch: own.epochs, weights, scores };
  const fit = makeFit(snapshot, { recipe: recipeOf(own), held: "start", far: null });
  const shelves = [{ data: dataOf(own), fits: [fit] }];
  return {
    settings: own,
    shelves,
    selected: fit.key,
    pinned: [fit.key],
    handIn: { name: "Zoë", notes: "a\nb" },
  };
}

test("a link gives back its settings", () => {
  fc.assert(
    fc.property(settings, (own) => {
      assert.deepEqual(readLink(writeLink(own)), { settings: own, orders: {}, problems: [] });
    }),
  );
});

test("a mangled link still gives settings that are valid", () => {
  fc.assert(
    fc.property(settings, fc.nat(), fc.string(), (own, at, junk) => {
      const read = readLink(spliced(writeLink(own), at, junk));
      const again = readLink(writeLink(read.settings)).problems;
      assert.ok(again.every((problem) => read.problems.includes(problem)));
    }),
  );
});

test("a saved lab gives back the lab", () => {
  fc.assert(
    fc.property(settings, (own) => assert.deepEqual(readLab(writeLab(labOf(own))), labOf(own))),
  );
});

test("a damaged lab is refused plainly, or is still a valid lab", () => {
  fc.assert(
    fc.property(settings, fc.nat(), fc.string(), (own, at, junk) => {
      let lab: Lab;
      try {
        lab = readLab(spliced(writeLab(labOf(own)), at, junk));
      } catch (error) {
        return assert.match(error.message, /^This /);
      }
      assert.doesNotThrow(() => readLab(writeLab(lab)));
    }),
  );
});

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
        table: { columns: ["x", "y"], classes: ["yes", "no"], x, y, labels },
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

test("a plan trains every fit once", () => {
  fc.assert(
    fc.property(widths, seeds, fc.integer({ min: 1, max: 4 }), (widths, seeds, workers) => {
      const fitsOf = (job) => job.widths.flatMap((w) => job.seeds.map((seed) => `${w} ${seed}`));
      const job = { widths, seeds, orderSeeds: seeds, epochs: 1, adam: {} };
      const stacks = plan(job, workers);
      assert.deepEqual(stacks.flatMap(fitsOf).sort(), fitsOf(job).sort());
      assert.ok(stacks.every((stack) => fitsOf(stack).length > 0));
    }),
  );
});

test("no edit makes a boundary invalid", () => {
  const anywhere = fc.tuple(fc.constantFrom(-50, -10, 0, 9.999, 10), between(-50, 50));
  fc.assert(
    fc.property(fc.array(anywhere), (presses) => {
      const knots = presses.reduce((line, at) => withKnot(line, at)[0], DEFAULTS.knots);
      assert.deepEqual(readLink(writeLink({ ...DEFAULTS, knots })).settings.knots, knots);
    }),
  );
});
