/** Read what a class sent: seeds and links pasted from a chat or a form, and saved labs. */
import Papa from "papaparse";
import { limits } from "../state/config";
import { dataKey } from "../state/data";
import { isOwn, type Planned } from "../state/fits";
import { readLink } from "../state/link";
import { plannedFits, requestOf } from "../state/requests";
import type { Lab } from "../state/saved";
import { type Data, dataOf } from "../state/settings";

/** Every line or file gives seeds alone, or whole fits with their data, or a reason why not. */
export type Entry = { place: string; text?: string } & Reading;
type Reading = { seeds: number[] } | { data: Data; fits: Planned[] } | { problem: string };

export const LONGEST_PASTE = 2_000_000;
export const NO_SEED = "It holds no seed.";

const LINK = /(https?:\/\/|\/\?)[^\s"<>|]+/gi;
const NAMED_SEED = /\bseed(?:\s+(?:is|was))?[\s:=#]*(\d+)(?![.,]?\d)/gi;
const NOT_SEEDS = [
  /\S+@[^\s,;]+/g, // an email address
  /\b\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}T?/g, // a date
  /\b(\d{1,2} \p{L}{3,9},?|\p{L}{3,9} \d{1,2},) 20\d\d\b/gu, // a date with its month in words
  /\b\d{1,2}(:\d\d){1,2}/g, // a time
  /\b(f1|accuracy|score)\s*:|\d*\.\d+|\d+\s*(%|neurons?|epochs?)/gi, // a score or a setting
  /(?<!\p{L}):([a-z_+-]+:|-?[()/DP])/gu, // a smiley
];

export function readPasted(pasted: string): Entry[] {
  const lines = pasted.split(/\r\n?|\n/);
  const entries = formRows(pasted, lines) ?? lines.map((text) => ({ text, answer: text }));
  return entries.flatMap(({ text, answer }, index) => {
    if (!text.trim() || answer === undefined) return [];
    const readings = answer.match(LINK)?.map(readOneLink) ?? [readSeeds(answer.normalize("NFKC"))];
    return readings.map((reading) => ({ place: `Line ${index + 1}`, text, ...reading }));
  });
}

/** A form's answers come as a table. If one column's heading says "seed", only that is read. */
function formRows(pasted: string, [first]: string[]) {
  const heading = first.replace(/\(.*?\)/g, ""); // without any example, as in "Seed (e.g. 123)"
  const delimiter = heading.match(/\t|[;,](?! )/)?.[0]; // with a space, a comma is a sentence's
  if (!delimiter || !/seed/i.test(heading) || /\d\d|:\/\//.test(heading)) return undefined;
  const rows = Papa.parse<string[]>(pasted, { delimiter }).data;
  const column = rows[0].findIndex((name) => /seed/i.test(name));
  return rows.map((cells, index) => ({
    text: cells.join(delimiter),
    answer: index ? (cells.find((cell) => cell.match(LINK)) ?? cells[column] ?? "") : undefined,
  }));
}

function readOneLink(address: string): Reading {
  const bare = address.replace(/[.,;:!?)\]]+$/, "").replaceAll("&amp;", "&");
  const query = bare.match(/\?[^#]*/)?.[0] ?? "";
  // A university's mail and chat wrap each link in one of their own.
  const wrapped = [...new URLSearchParams(query).values()].find((text) => /^https?:/.test(text));
  const { settings, requests, problems } = readLink(query);
  if (problems.length) return { problem: `The link has a problem. ${problems[0]}` };
  const all = (requests ?? [requestOf(settings, settings.seeds)]).flatMap(plannedFits);
  if (wrapped && !all.length) return readOneLink(wrapped);
  return fitsOn(settings, all, "The link holds no seed.");
}

function readSeeds(answer: string): Reading {
  const named = [...answer.matchAll(NAMED_SEED)].map(([, seed]) => Number(seed));
  if (named.length) return checked(named);

  const rest = NOT_SEEDS.reduce((text, pattern) => text.replace(pattern, " "), answer);
  const message = rest.slice(rest.lastIndexOf(":") + 1); // what follows the sender's name
  const numbers = message.match(/(?<![\p{L}\d_−-])\d+(?![\p{L}\d_−-])/gu)?.map(Number);
  if (!numbers) return { problem: NO_SEED };
  if (/^\d{1,2},\d{3}$/.test(message.trim())) return { problem: "It could be one seed or two." };

  // Nearly every seed that the lab draws is longer than the number in "Group 12" or "5 minutes
  // ago", and shorter than a student's number.
  const likely = numbers.filter((number) => number >= 1000 && number <= limits.drawnSeed);
  const long = numbers.filter((number) => number > limits.drawnSeed);
  const isList = !/\p{L}/u.test(message) && [0, numbers.length].includes(long.length);
  if (isList) return checked(numbers);
  if (likely.length === 1) return { seeds: likely };
  return numbers.length > 1
    ? { problem: "It holds more than one number." }
    : { problem: "Its number may not be a seed. If it is, put “seed” before it." };
}

function checked(seeds: number[]): Reading {
  return seeds.every((seed) => seed <= limits.seed)
    ? { seeds }
    : { problem: "No seed is so large." };
}

/** The fits that the student trained on the data that was on show. */
export function readSaved({ settings, shelves }: Lab): Reading {
  const fits = shelves.find(({ data }) => dataKey(data) === dataKey(settings))?.fits ?? [];
  return fitsOn(settings, fits, "It holds no fit that the student trained.");
}

function fitsOn(data: Data, all: Planned[], problem: string): Reading {
  const fits = all.filter((fit) => isOwn(fit) && !fit.far);
  return fits.length ? { data: dataOf(data), fits } : { problem };
}
