// Seeded property tests of the link and saved-lab readers. test_readers.py runs them.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { labQuery } from "../../site/src/base/lab-link";
import { withKnot } from "../../site/src/lab/design/knots";
import { makeFit } from "../../site/src/lab/state/fits";
import { linkFields, readLink } from "../../site/src/lab/state/link";
import { type Lab, readLab, writeLab } from "../../site/src/lab/state/saved";
import { DEFAULTS, dataOf, recipeOf } from "../../site/src/lab/state/settings";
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
