/** The lab's link. One table of fields both reads and writes it, and fills the typed settings. */
import * as v from "valibot";
import { fieldText, type LabFields, labUrl } from "../../base/lab-link";
import { counted, whole } from "../../base/numbers";
import { quoted } from "../../base/quoted";
import { limits } from "./config";
import type { Fit } from "./fits";
import {
  readBase64,
  readNumber,
  readNumbers,
  readRequests,
  readWeights,
  readWords,
  writeNumbers,
  writeRequests,
} from "./link-text";
import { type Request, referencesOf, requestOf, requestsFor, withFarFits } from "./requests";
import {
  CONTROLS,
  Controls,
  type Data,
  DEFAULTS,
  dataOf,
  FitRecipe,
  Settings,
  wholeNumber,
} from "./settings";

const MOST_FAR_FITS = 20;

/** What a link may ask for besides settings. These are obeyed once, as it opens. */
const Orders = v.object({
  run: v.picklist(["0", "1", "hunt", "split"], "Write run=1, run=hunt or run=split."),
  far: wholeNumber("The number of far fits", 0, MOST_FAR_FITS),
  fits: v.string(),
  weights: v.string(),
  at: FitRecipe.entries.epochs,
  show: Controls,
  select: v.picklist(["worst", "median", "best"], "Select worst, median or best."),
  workers: v.picklist([1, 2, 3, 4], "The lab uses 1 to 4 workers."),
});
export type Orders = Partial<v.InferOutput<typeof Orders>>;

const word = (text: string) => text.toLowerCase();
const words = (text: string) => readWords(word(text));
const flag = (text: string) => (["0", "1"].includes(text) ? text === "1" : text);
const orNone = (read: (text: string) => unknown) => (text: string) =>
  text.trim() ? read(text) : null;

const SETTING_FIELDS = {
  knots: (text: string) => text.split(";").filter(Boolean).map(readNumbers),
  shape: word,
  rows: readNumber,
  noise: readNumber,
  gap: orNone(readNumbers),
  neurons: readNumbers,
  replicates: readNumber,
  seeds: readNumbers,
  order: orNone(readNumber),
  epochs: readNumber,
  rate: readNumber,
  betas: readNumbers,
  push: readNumber,
  metric: word,
  on: word,
  points: flag,
  panel: word,
  exercise: flag,
  task: String,
  target: readNumber,
  most: readNumber,
  student: flag,
  hide: words,
  lock: words,
};
const FIELDS = {
  ...SETTING_FIELDS,
  run: word,
  far: readNumber,
  fits: String,
  weights: String,
  at: readNumber,
  show: words,
  select: word,
  workers: readNumber,
};
const RULES = { ...Settings.entries, ...Orders.entries };

export type SettingField = keyof typeof SETTING_FIELDS;

export function readField(name: keyof typeof FIELDS, text: string) {
  return v.safeParse(RULES[name], FIELDS[name](text), { abortEarly: true });
}

export function writeField(settings: Settings, name: SettingField): string {
  if (name === "knots") return settings.knots.join(";");
  return name === "seeds" ? writeNumbers(settings.seeds) : fieldText(settings[name]);
}

export interface Link {
  settings: Settings;
  orders: Orders;
  requests?: Request[]; // the fits that `fits` or `weights` names
  problems: string[]; // a field with a problem keeps its default
}

export function readLink(query: string): Link {
  const link: Link = { settings: { ...DEFAULTS }, orders: {}, problems: [] };
  const given = [...new URLSearchParams(query)].flatMap(([key, text]) =>
    key === "sealed" ? (undamaged(link, key, () => unseal(text)) ?? []) : [[key, text]],
  );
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
      const meant = Object.keys(FIELDS).find((own) => own === `${name}s` || name === `amp;${own}`);
      if (meant) link.problems.push(`It has ${quoted(key)}; did you mean ${quoted(meant)}?`);
    }
  }

  const { settings, orders } = link;
  const { show, fits, weights, at = settings.epochs, far = 0 } = orders;
  if (show) settings.hide = CONTROLS.filter((name) => !show.includes(name));
  if (settings.target !== null || settings.task) settings.exercise = true;
  if (settings.student) Object.assign(settings, { seeds: [], neurons: [settings.neurons[0]] });
  if (fits) link.requests = undamaged(link, "fits", () => readRequests(fits));
  if (weights) {
    const request = requestOf({ ...settings, epochs: at }, settings.seeds);
    link.requests = undamaged(link, "weights", () => [
      { ...request, origin: "link", weights: readWeights(weights, request) },
    ]);
    settings.seeds = []; // they name the given fits, and "Fit models" draws its own
  }
  const asked = link.requests
    ? link.requests.reduce((sum, { widths, seeds }) => sum + widths.length * seeds.length, 0)
    : settings.neurons.length * (settings.seeds.length || settings.replicates) + far;
  const tooMany = tooManyFits(asked);
  if (tooMany) link.problems.push(tooMany);
  return link;
}

function unseal(text: string): [string, string][] {
  return [...new URLSearchParams(atob(readBase64(text)))];
}

function undamaged<Value>(link: Link, name: string, read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    link.problems.push(`Its ${quoted(name)} part is damaged. Perhaps the link was cut short.`);
    return undefined;
  }
}

export function tooManyFits(asked: number, held = 0): string | undefined {
  if (asked + held <= limits.fits) return undefined;
  const limit = `The lab holds at most ${whole(limits.fits)} fits`;
  return asked > limits.fits
    ? `${limit}, and this asks for ${whole(asked)}. Choose fewer widths or seeds.`
    : `${limit}. Clear the ${counted(held, "fit")} here to make room for ${whole(asked)} more.`;
}

/** The fields that give these settings and, when they are opened, exactly these fits. */
export function linkFields(settings: Settings, fits: readonly Fit[] = []): LabFields {
  if (!fits.length) return settingFields(settings);
  const requests = requestsFor(fits);
  const listed = writeRequests(requests);
  // Most often, one press of "Fit models" with these seeds typed in would give them all.
  const [{ seeds }, far] = [requests[0], fits.filter((fit) => fit.far).length];
  const isPlain =
    far <= MOST_FAR_FITS &&
    listed === writeRequests(withFarFits(requestOf(settings, seeds), far, settings.push));
  return isPlain
    ? { ...settingFields({ ...settings, seeds }), far: far || null, run: 1 }
    : { ...settingFields(settings), fits: listed };
}

/** What a teacher may change in course.yml is always spelt out. */
function settingFields(settings: Settings): LabFields {
  const { shape, table, seeds, knots } = settings;
  const always = ["neurons", "replicates", "epochs"];
  const differs = (name: SettingField) => writeField(settings, name) !== writeField(DEFAULTS, name);
  const fields = (Object.keys(SETTING_FIELDS) as SettingField[])
    .filter((name) => name !== "knots" && !(name === "replicates" && seeds.length))
    .filter((name) => always.includes(name) || differs(name))
    .map((name) => [name, writeField(settings, name)]);
  const drawn = table ? { table: "own" } : !shape && { knots };
  return { ...drawn, ...Object.fromEntries(fields) };
}

/** A full address that gives this one fit again. A far fit brings its references, from `among`. */
export function fitLink(fit: Fit, data: Data, among: readonly Fit[]): string {
  const needed = new Set([fit]);
  for (const each of needed) {
    for (const reference of Object.values(referencesOf(each, among)).flat()) needed.add(reference);
  }
  const settings = {
    ...DEFAULTS,
    ...dataOf(data),
    ...fit.recipe,
    epochs: fit.recipe.epochs || DEFAULTS.epochs,
    neurons: [...new Set([...needed].map(({ neurons }) => neurons))].sort((a, b) => a - b),
    order: fit.orderSeed === fit.seed ? null : fit.orderSeed,
    push: fit.far?.push ?? DEFAULTS.push,
  };
  // Retraining a precomputed fit can end elsewhere by rounding, so its weights go in the link.
  const given: Fit = { ...fit, origin: fit.origin === "own" ? "own" : "link" };
  const references = among.filter((each) => needed.has(each) && each !== fit);
  return labUrl(linkFields(settings, [...references, given]));
}
