/**
 * The browser's storage. Finished fits are only ever added to it, each under a name made from its
 * own contents. A view lists the fits that one tab shows, and only the page that made a view ever
 * writes it. So nothing done in one tab can take a fit from another.
 */
import { createStore, delMany, get, getMany, promisifyRequest, setMany } from "idb-keyval";
import * as v from "valibot";
import { siteUrl } from "../../base/page";
import { limits } from "./config";
import { dataKey } from "./data";
import { digest, type Fit } from "./fits";
import { checkLab, HEADING, type Lab, packFit, readLab, SavedFit } from "./saved";
import { type Data, dataOf } from "./settings";

/** What one tab showed. A visit lasts as long as its tab, through any number of reloads. */
export interface View {
  lab: Lab;
  visit: string;
  training: boolean;
}

/** The fits that one visit made of one data set. */
export interface Work {
  data: Data;
  fits: Fit[];
  savedAt: number;
  keys: IDBValidKey[];
}

interface FitRecord {
  data: string;
  visit: string;
  savedAt: number;
  fit: ReturnType<typeof packFit>;
}

/** A saved lab, with keys in place of its data sets and its fits. */
interface ViewRecord extends Omit<View, "lab"> {
  lab: { settings: object; shelves: { data: string; fits: string[] }[] };
  data: string;
}

let database: ReturnType<typeof createStore> | undefined;
const ids = new WeakMap<Fit, string>();
const added = new Set<string>(); // the keys that this page need not write again

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** Write a view, with any of its fits and data sets that are new, all or nothing. */
export async function writeView(id: string, { lab, ...rest }: View, savedAt = Date.now()) {
  const entries = new Map<string, [IDBValidKey, unknown]>();
  function add(key: string[], value: () => unknown): string {
    if (!added.has(String(key))) entries.set(String(key), [key, value()]);
    return key[key.length - 1];
  }
  const addData = (data: Data) => add(["data", dataKey(data)], () => dataOf(data));
  const shelves = lab.shelves.map((shelf) => {
    const data = addData(shelf.data);
    const record = (fit: Fit): FitRecord => ({
      data,
      visit: rest.visit,
      savedAt,
      fit: packFit(fit),
    });
    const fits = shelf.fits.map((fit) => add(["fit", data, idOf(fit)], () => record(fit)));
    return { ...shelf, data, fits };
  });
  const settings = { ...lab.settings, table: null };
  const view: ViewRecord = {
    ...rest,
    lab: { ...HEADING, ...lab, settings, shelves },
    data: addData(lab.settings),
  };
  await setMany([...entries.values(), [["view", id], view]], store());
  for (const key of entries.keys()) added.add(key);
}

/** `missing` counts the view's fits that have since been deleted. */
export async function readView(id: string): Promise<(View & { missing: number }) | undefined> {
  await migrate();
  const view = await get<ViewRecord>(["view", id], store());
  if (!view) return undefined;
  let missing = 0;
  const shelves = [];
  for (const shelf of view.lab.shelves) {
    const keys = shelf.fits.map((fit) => ["fit", shelf.data, fit]);
    const records = await getMany<FitRecord | undefined>(keys, store());
    const fits = records.flatMap((record) => record?.fit ?? []);
    const data = await get<Data>(["data", shelf.data], store());
    missing += keys.length - fits.length;
    if (data) shelves.push({ ...shelf, data, fits });
    for (const [index, key] of keys.entries()) if (records[index]) added.add(String(key));
  }
  const table = (await get<Data>(["data", view.data], store()))?.table ?? null;
  const lab = checkLab({ ...view.lab, settings: { ...view.lab.settings, table }, shelves });
  return { ...view, lab, missing };
}

/** Everything in storage, newest first. */
export async function allWork(): Promise<Work[]> {
  await migrate();
  const groups = new Map<string, [IDBValidKey, FitRecord][]>();
  for (const entry of await between<FitRecord>(["fit"], ["fit", []])) {
    const name = `${entry[1].visit} ${entry[1].data}`;
    if (!groups.get(name)?.push(entry)) groups.set(name, [entry]);
  }
  const all: Work[] = [];
  for (const group of groups.values()) {
    const data = (await get<Data>(["data", group[0][1].data], store())) as Data;
    group.sort(([, a], [, b]) => a.savedAt - b.savedAt);
    while (group.length) {
      const part = group.splice(-limits.fits); // as many as a lab can open at once
      const fits = part.map(([, { fit }]) => v.parse(SavedFit, fit));
      const { savedAt } = part[part.length - 1][1];
      all.push({ data, fits, savedAt, keys: part.map(([key]) => key) });
    }
  }
  return all.sort((a, b) => b.savedAt - a.savedAt);
}

/** The one way that fits leave storage. A table goes with the last of its fits. */
export async function deleteWork({ data, keys }: Work): Promise<void> {
  await delMany(keys, store());
  const key = dataKey(data);
  const left = await between(["fit", key], ["fit", key, []]);
  if (!left.length) await delMany([["data", key]], store());
}

/** After a deletion: the next write puts back all that this page still shows. */
export function forgetWhatWasAdded(): void {
  added.clear();
}

/** Version 1 kept each tab's whole lab under a plain name. Each becomes a view of that name. */
async function migrate(): Promise<void> {
  type Old = { lab: string; savedAt: number; training: boolean };
  for (const [key, { lab, savedAt, training }] of await between<Old>("", [])) {
    const id = String(key);
    try {
      await writeView(id, { lab: readLab(lab), visit: id, training }, savedAt);
      await delMany([key], store());
    } catch (error) {
      console.error("A stored lab could not be converted, and is left as it was.", error);
    }
  }
}

/** In IndexedDB's order, every array comes after every text. */
function between<Value>(low: IDBValidKey, high: IDBValidKey): Promise<[IDBValidKey, Value][]> {
  return store()("readonly", async (records) => {
    const range = IDBKeyRange.bound(low, high);
    const [keys, values] = await Promise.all([
      promisifyRequest(records.getAllKeys(range)),
      promisifyRequest(records.getAll(range)),
    ]);
    return keys.map((key, index): [IDBValidKey, Value] => [key, values[index]]);
  });
}

function idOf(fit: Fit): string {
  const id = ids.get(fit) ?? `${fit.key} ${fit.origin} ${digest(String(fit.weights))}`;
  ids.set(fit, id);
  return id;
}

function store() {
  database ??= createStore(`many-fits ${siteUrl("")}`, "labs");
  return database;
}
