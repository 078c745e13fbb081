// Seeded property tests of links that carry fits, and what a class may paste.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { labQuery } from "../../site/src/base/lab-link";
import { readPasted } from "../../site/src/lab/classroom/entries";
import { gather } from "../../site/src/lab/classroom/gather";
import { inputImportance } from "../../site/src/lab/explore/anatomy";
import { linkFields, readLink } from "../../site/src/lab/state/link";
import { readNumbers, writeNumbers } from "../../site/src/lab/state/link-text";
import { farRequest, plannedFits, requestOf, withFarFits } from "../../site/src/lab/state/requests";
import { DEFAULTS } from "../../site/src/lab/state/settings";

fc.configureGlobal({ seed: 1, numRuns: 200 });

const some = (arbitrary) => fc.uniqueArray(arbitrary, { minLength: 1, maxLength: 7 });
const press = fc.record({
  neurons: some(fc.integer({ min: 1, max: 4 })).map((widths) => widths.toSorted()),
  seeds: some(fc.integer({ min: 0, max: 9 })),
  rate: fc.constantFrom(0.01, 1e-7, 1e21),
  order: fc.constantFrom(null, null, 3),
  far: fc.constantFrom(0, 0, 1, 2),
  push: fc.constantFrom(DEFAULTS.push, 2),
});

test("a link gives back exactly the fits of any series of presses", () => {
  fc.assert(
    fc.property(fc.array(press, { minLength: 1, maxLength: 3 }), (presses) => {
      const fits = new Map();
      const add = (request) => {
        for (const fit of plannedFits(request)) fits.set(fit.key, fit);
      };
      let own = DEFAULTS;
      for (const { far, seeds, ...changes } of presses) {
        own = { ...own, ...changes };
        add(requestOf(own, seeds));
        for (let count = 0; count < far; count++) add(farRequest([...fits.values()], own.push));
      }
      const { settings, orders, requests, problems } = readLink(
        labQuery(linkFields(own, [...fits.values()])),
      );
      const first = requestOf(settings, settings.seeds);
      const opened = requests ?? withFarFits(first, orders.far ?? 0, settings.push);
      assert.deepEqual(problems, []);
      const keys = opened.flatMap(plannedFits).map(({ key }) => key);
      assert.deepEqual(keys.sort(), [...fits.keys()].sort());
    }),
  );
});

test("runs of seeds are written short, and read back", () => {
  assert.equal(writeNumbers([1, 2, 3, 10, 11, 12, 13, 14, 7]), "1,2,3,10-14,7");
  assert.match(readLink("seeds=1-4000000000").problems[0], /at most 2,000 fits/);
  fc.assert(
    fc.property(fc.array(fc.nat(3)), (steps) => {
      let seed = 0;
      const seeds = steps.map((step) => (seed += step ? 1 : 5));
      assert.deepEqual(readNumbers(writeNumbers(seeds)), seeds);
    }),
  );
});

test("a sealed link keeps its task whole", () => {
  const task = "Größe & <b>100%</b> #1 = ?";
  const own = { ...DEFAULTS, exercise: true, task, seeds: [48211], hide: ["seed"] };
  const query = labQuery(linkFields(own));
  assert.match(query, /^\?sealed=[\w-]+$/);
  assert.deepEqual(readLink(query).settings, own);
});

test("seeds are found in chats and forms, and nothing else is taken for one", () => {
  const link = "https://example.org/lab/?knots=-10,0;10,1&neurons=3&seeds=77&run=1";
  const read = (text) =>
    readPasted(text).flatMap((it) => it.seeds ?? it.fits?.map(({ seed }) => seed) ?? it.problem);
  const none = "It holds no seed.";
  const unsure = "Its number may not be a seed. If it is, put “seed” before it.";
  for (const [text, expected] of [
    ["1, 2 3\t4;5\r\n\r\n6", [1, 2, 3, 4, 5, 6]],
    ["10:42:01 From Ana Li to Everyone:\n\t48211", [none, 48211]],
    ["48211 :tada:\nBo: 5555 :)\nHan：２３４５６", [48211, 5555, 23456]],
    ["Ana\t20231234\t48211\n20231235 48212\n3\tCy\t48213", [48211, 48212, 48213]],
    ["Monday, January 4, 2027\n4 Jan 2027 10:42", [none, none]],
    ['"Name","Your seed (e.g. 12345)","ID"\n"Ana","482","20231"', [482]],
    [`https://mail.example/?url=${encodeURIComponent(link)}&data=05`, [77]],
    [`${link.replaceAll("&", "&amp;")} <${link}|mine> ${link.slice(8)}`, [77, 77, 77]],
    ["[04/01/2027, 10:42] Student 12: 48211.", [48211]],
    ["Ana 10:42 AM\nseed=7 with 3 neurons, F1: 0.853", [none, 7]],
    ["48211 (F1: 0.853)", [48211]],
    ["s1234567 got 48211, F1 0.85, 85%", [48211]],
    [
      "Time,Student number,Your seed\n2027-01-04 10:42,1234567,48211\n2027-01-04,7654321,",
      [48211, none],
    ],
    ["Name\tSeed\nAna 2\t5\nBo\t6", [5, 6]],
    ["seed 5\nseed 6", [5, 6]],
    ["send me your seed, please\n5, 6", [none, 5, 6]],
    [`Name,Seed or link\nAna,"${link}"`, [77]],
    [`Ana,"${link}",yes\n<${link}>, or ${link.replaceAll(",", "%2C")}.`, [77, 77, 77]],
    ["Group 12\nCy Young 20231234 10:44", [unsure, unsure]],
    ["48,211", ["It could be one seed or two."]],
    ["I tried 5 and 6", ["It holds more than one number."]],
    ["-5\n1.5\n99999999999", [none, none, "No seed is so large."]],
    [link.replace("&seeds=77", ""), ["The link holds no seed."]],
  ]) {
    assert.deepEqual(read(text), expected, text);
  }
});

test("one stray link does not choose the data or the network for a class of bare seeds", () => {
  const lab = { ...DEFAULTS, neurons: [3] };
  const gathered = (query) =>
    gather(readPasted(`https://example.org/lab/?${query}&seeds=77\n1001\n1002`), lab);
  const { data, leftOut } = gathered("shape=circle");
  assert.deepEqual([data.shape, leftOut.map(({ place }) => place)], [null, ["Line 1"]]);
  assert.deepEqual(
    gathered("neurons=8").fits.map(({ neurons }) => neurons),
    [8, 3, 3],
  );
});

test("shuffling the only input that matters leaves chance, however a few rows are ordered", () => {
  const rightOfZero = Float32Array.of(1, 0, 0, 1, -0.5);
  const sample = {
    points: Float32Array.of(1, 0, -1, 0, 1, 0, -1, 0),
    labels: Uint8Array.of(1, 0, 1, 0),
  };
  assert.deepEqual(inputImportance(rightOfZero, sample), [0.5, 0]);
});
