/** The lab's one store. Every view is a function of these signals. */
import { batch, computed, signal } from "@preact/signals";
import { counted } from "../../base/numbers";
import { type Sample, type Scores, score } from "../../network/network";
import { Pool } from "../../python/pool";
import type { Dataset } from "../../python/protocol";
import { config } from "./config";
import { dataKey } from "./data";
import { extremes, type Fit, isOwn, merged, seriesOf } from "./fits";
import { readLink, tooManyFits } from "./link";
import type { Shelf } from "./saved";
import {
  CONTROLS,
  type Control,
  type Data,
  DEFAULTS,
  dataOf,
  recipeNote,
  type Settings,
} from "./settings";

export interface Notice {
  text: string;
  isError?: boolean;
  action?: { label: string; run: () => unknown };
  about?: string; // the key of some data that was left. The notice outlasts further edits.
}

export const link = readLink(location.search);
export const pool = new Pool(config.python, link.orders.workers);

export const settings = signal(link.settings);
export const shelves = signal<ReadonlyMap<string, Shelf>>(new Map());
export const unfinished = signal<readonly Fit[]>([]); // in training now, on the current data
export const replacing = signal(false); // live fits are about to take the place of stored ones
export const chosenKey = signal<string | undefined>(undefined);
export const pinnedKeys = signal<readonly string[]>([]);
export const handIn = signal({ name: "", notes: "" });
export const notice = signal<Notice | undefined>(undefined);
export const earlierData = signal<readonly Data[]>([]); // for Undo

/** What has arrived from Python or from the site, each marked with the data it belongs to. */
export const loadedDataset = signal<{ key: string; dataset: Dataset } | undefined>(undefined);
export const loadedPreset = signal<StoredPreset | undefined>(undefined);

export interface StoredPreset {
  key: string;
  test?: Sample;
  fits: (neurons: number, count: number) => Fit[];
  problem?: string; // why they could not be loaded
}

export const currentKey = computed(() => dataKey(settings.value));
export const data = computed(() => {
  void currentKey.value; // follow the data alone, and not the other settings
  return dataOf(settings.peek());
});
export const shelf = computed(() => shelves.value.get(currentKey.value));
export const metric = computed(() => settings.value.metric);

export const preset = computed(() =>
  loadedPreset.value?.key === currentKey.value ? loadedPreset.value : undefined,
);
export const dataset = computed(() =>
  loadedDataset.value?.key === currentKey.value ? loadedDataset.value.dataset : undefined,
);
export const testSample = computed(() => preset.value?.test ?? dataset.value?.test);

/** An exercise and a student's fit for the class both train one network at a time. */
export const oneAtATime = computed(() => settings.value.exercise || settings.value.student);

/** Stored fits stand in until this data has a shelf, and only for settings that they match. */
export const finished = computed((): readonly Fit[] => {
  if (shelf.value) return replacing.value ? withoutStored(shelf.value.fits) : shelf.value.fits;
  if (replacing.value || oneAtATime.value) return [];
  const { neurons, replicates, seeds, order } = settings.value;
  if (seeds.length || order !== null || recipeNote(settings.value)) return [];
  return neurons.flatMap((width) => preset.value?.fits(width, replicates) ?? []);
});

export const fits = computed(() => merged(finished.value, unfinished.value));
export const series = computed(() => seriesOf(fits.value));

/** The points that the swarm scores on. It keeps to the test points until it can score the others. */
export const part = computed(() => {
  const { on } = settings.value;
  return on === "test" || dataset.value || fits.value.every((fit) => fit[on]) ? on : "test";
});

/** With nothing chosen, the worst fit says most. */
export const selected = computed(
  (): Fit | undefined =>
    fits.value.find(({ key }) => key === chosenKey.value) ??
    extremes(fits.value, scoreOf)[link.orders.select ?? "worst"],
);

/** Where the training points are few or noisy, a fit makes no sense without them. */
export const pointsMatter = computed(() => data.value.noise > 0 || data.value.rows < DEFAULTS.rows);
export const showsPoints = computed(() => settings.value.points || pointsMatter.value);

const workedOut = { train: new WeakMap<Fit, Scores>(), validation: new WeakMap<Fit, Scores>() };

/** A current fit's scores. Those that it did not come with need Python's points. */
export function scoresOn(fit: Fit, on: Settings["on"]): Scores | undefined {
  if (on === "test") return fit.scores;
  const known = fit[on] ?? workedOut[on].get(fit);
  if (known || !dataset.value) return known;
  return workedOut[on].set(fit, score(fit.weights, dataset.value[on])).get(fit);
}

/** The score by which the swarm places a fit. */
export function scoreOf(fit: Fit): number {
  return (scoresOn(fit, part.value) ?? fit.scores)[metric.value];
}

const recipesDiffer = computed(
  () => new Set(series.value.map(({ fits }) => recipeNote(fits[0].recipe))).size > 1,
);

/** Enough to tell a fit from every other on show. */
export function fitName({ neurons, seed, orderSeed, recipe, far }: Fit): string {
  const seeds = seed === orderSeed ? `seed ${seed}` : `start ${seed}, order ${orderSeed}`;
  const training = recipeNote(recipe) || counted(recipe.epochs, "epoch");
  return [
    counted(neurons, "neuron"),
    far && "far",
    namesSeeds.value && seeds,
    recipesDiffer.value && training,
  ]
    .filter(Boolean)
    .join(", ");
}

/** An exercise does not give the spread away, and a student's one fit leaves nothing to choose. */
const hidden = computed(() => {
  const { hide, exercise, student } = settings.value;
  const kept: Control[] = ["selected", "seed", "menu"];
  if (student) return String([hide, CONTROLS.filter((control) => !kept.includes(control))]);
  return String([hide, exercise ? ["spread", "replicates", "far"] : []]);
});

/** A target is set for one data set, so an easier boundary cannot solve it. */
const locked = computed(() => {
  const { lock, target } = settings.value;
  return String([lock, target === null ? [] : ["boundary", "data"]]);
});

export function shows(control: Control): boolean {
  return !hidden.value.split(",").includes(control);
}

/** Whether the reader may change it: it is neither hidden nor locked. */
export function allows(control: Control): boolean {
  return shows(control) && !locked.value.split(",").includes(control);
}

/** Elsewhere, hiding the seed hides only its fields. In an exercise, the seed is the secret. */
export const namesSeeds = computed(() => shows("seed") || !settings.value.exercise);

export function select(fit: Fit): void {
  chosenKey.value = fit.key;
}

export function change(changes: Partial<Settings>): void {
  settings.value = { ...settings.value, ...changes };
}

/** Change the data. Without `undoable` it continues the last change, as in the middle of a drag. */
export function changeData(changes: Partial<Data>, undoable = true): void {
  batch(() => {
    if (undoable) earlierData.value = [...earlierData.value.slice(-199), dataOf(settings.value)];
    if (!notice.value?.about) notice.value = undefined;
    change(changes);
  });
}

export function undo(): void {
  const last = earlierData.value.at(-1);
  earlierData.value = earlierData.value.slice(0, -1);
  if (last) changeData(last, false);
}

export function chooseKnots(knots: Data["knots"]): void {
  changeData({ knots, shape: DEFAULTS.shape, table: DEFAULTS.table });
}

export function updateShelf(on: Data, changes: Partial<Shelf>): void {
  const key = dataKey(on);
  const old = shelves.value.get(key) ?? { data: on, fits: [] };
  shelves.value = new Map(shelves.value).set(key, { ...old, ...changes });
}

export function shelve(on: Data, update: (old: Fit[]) => Fit[]): void {
  updateShelf(on, { fits: update(shelves.value.get(dataKey(on))?.fits ?? []) });
}

/** It adds all of them or, if there is no room, none. */
export function addShelves(more: Shelf[]): void {
  const joined = more.map((shelf) => {
    const old = shelves.value.get(dataKey(shelf.data))?.fits ?? [];
    const fits = merged(merged(old, shelf.fits), old.filter(isOwn));
    const tooMany = tooManyFits(shelf.fits.length, fits.length - shelf.fits.length);
    if (tooMany) throw new Error(tooMany);
    return { ...shelf, fits };
  });
  for (const shelf of joined) updateShelf(shelf.data, shelf);
}

/** A stored fit stays if a far fit was pushed from it. */
export function withoutStored(fits: readonly Fit[]): Fit[] {
  const needed = new Set(fits.flatMap(({ far }) => far?.from ?? []));
  return fits.filter(({ origin, key }) => origin !== "stored" || needed.has(key));
}

export function togglePin({ key }: Fit): void {
  const others = pinnedKeys.value.filter((pinned) => pinned !== key);
  pinnedKeys.value = others.length < pinnedKeys.value.length ? others : [...others.slice(-1), key];
}

export function complain(error: unknown, action?: Notice["action"]): void {
  // Errors that are written for the reader are plain or refusals. Any other is a fault in the code.
  if (error instanceof TypeError || error instanceof RangeError) console.error(error);
  notice.value = {
    text: error instanceof Error ? error.message : String(error),
    isError: true,
    action,
  };
}
