/** The lab's link. One table of fields both reads and writes it, and fills the typed settings. */
import * as v from "valibot";
import { counted, whole } from "../../base/numbers";
import { siteUrl } from "../../base/page";
import { quoted } from "../../base/quoted";
import { limits } from "./config";
import { DEFAULTS, Settings } from "./settings";

/** What a link may ask for besides settings. These are obeyed once, as it opens. */
const Orders = v.object({
  run: v.picklist(["0", "1", "hunt", "split"], "Write run=1, run=hunt or run=split."),
  select: v.picklist(["worst", "median", "best"], "Select worst, median or best."),
  workers: v.picklist([1, 2, 3, 4], "The lab uses 1 to 4 workers."),
});
export type Orders = Partial<v.InferOutput<typeof Orders>>;

const number = (text: string) =>
  /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(text) ? Number(text) : Number.NaN;
const numbers = (text: string) =>
  text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(number);
const word = (text: string) => text.toLowerCase();

const SETTING_FIELDS = {
  knots: (text: string) => text.split(";").filter(Boolean).map(numbers),
  shape: word,
  rows: number,
  noise: number,
  neurons: numbers,
  replicates: number,
  seeds: numbers,
  order: (text: string) => (text.trim() ? number(text) : null),
  epochs: number,
  rate: number,
  betas: numbers,
  metric: word,
  panel: word,
  exercise: (text: string) => (["0", "1"].includes(text) ? text === "1" : text),
};
const FIELDS = { ...SETTING_FIELDS, run: word, select: word, workers: number };
const RULES = { ...Settings.entries, ...Orders.entries };

export type SettingField = keyof typeof SETTING_FIELDS;

export function readField(name: keyof typeof FIELDS, text: string) {
  return v.safeParse(RULES[name], FIELDS[name](text), { abortEarly: true });
}

export function writeField(settings: Settings, name: SettingField): string {
  if (name === "knots") return settings.knots.join(";");
  const value = settings[name] ?? "";
  return String(typeof value === "boolean" ? Number(value) : value);
}

export interface Link {
  settings: Settings;
  orders: Orders;
  problems: string[]; // a field with a problem keeps its default
}

export function readLink(query: string): Link {
  const link: Link = { settings: { ...DEFAULTS }, orders: {}, problems: [] };
  const given = new URLSearchParams(query);
  for (const [key, text] of given) {
    const name = key.toLowerCase() as keyof typeof FIELDS;
    if (Object.hasOwn(FIELDS, name)) {
      const { success, output, issues } = readField(name, text);
      if (!success) link.problems.push(`It has ${name} = ${quoted(text)}. ${issues[0].message}`);
      else Object.assign(name in SETTING_FIELDS ? link.settings : link.orders, { [name]: output });
    } else if (key === "table") {
      link.problems.push("It was made for a table, and a link cannot carry one. Load the CSV.");
    } else {
      // Mail programs add fields of their own. Only a near miss of one of ours is a mistake.
      const meant = Object.keys(FIELDS).find((own) => [`${name}s`, name.slice(4)].includes(own));
      if (meant) link.problems.push(`It has ${quoted(key)}; did you mean ${quoted(meant)}?`);
    }
  }
  const { neurons, seeds, replicates } = link.settings;
  const tooMany = tooManyFits(neurons.length * (seeds.length || replicates));
  if (tooMany) link.problems.push(tooMany);
  return link;
}

export function tooManyFits(asked: number, held = 0): string | undefined {
  if (asked + held <= limits.fits) return undefined;
  const limit = `The lab holds at most ${whole(limits.fits)} fits`;
  return asked > limits.fits
    ? `${limit}, and this asks for ${whole(asked)}. Choose fewer widths or seeds.`
    : `${limit}. Clear the ${counted(held, "fit")} here to make room for ${whole(asked)} more.`;
}

/** The query for these settings. What a teacher may change in course.yml is always spelt out. */
export function writeLink(settings: Settings): string {
  const { shape, table, seeds } = settings;
  const unused = [...(shape || table ? ["knots"] : []), ...(seeds.length ? ["replicates"] : [])];
  const always = ["knots", "neurons", "replicates", "epochs"];
  const fields = (Object.keys(SETTING_FIELDS) as SettingField[])
    .filter((name) => !unused.includes(name))
    .filter(
      (name) => always.includes(name) || writeField(settings, name) !== writeField(DEFAULTS, name),
    )
    .map((name) => `${name}=${writeField(settings, name).replaceAll("+", "")}`);
  return `?${[...(table ? ["table=own"] : []), ...fields].join("&")}`;
}

/** A full address that trains these settings afresh. */
export function runLink(settings: Settings): string {
  return siteUrl(`lab/${writeLink(settings)}&run=1`);
}
