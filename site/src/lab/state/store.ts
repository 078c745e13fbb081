/** The lab's one store. Every view is a function of these signals. */
import { batch, computed, signal } from "@preact/signals";
import type { Sample } from "../../network/network";
import { Pool } from "../../python/pool";
import type { Dataset } from "../../python/protocol";
import { config } from "./config";
import { dataKey } from "./data";
import { extremes, type Fit, merged } from "./fits";
import { readLink } from "./link";
import { type Data, DEFAULTS, dataOf, recipeNote, type Settings } from "./settings";

/** The finished fits of one data set. A fit is only ever shown with its own shelf's data. */
export interface Shelf {
  data: Data;
  fits: Fit[];
}

export interface Notice {
  text: string;
  isError?: boolean;
  action?: { label: string; run: () => void };
}

export const link = readLink(location.search);
export const pool = new Pool(config.python, link.orders.workers);

export const settings = signal(link.settings);
export const shelves = signal<ReadonlyMap<string, Shelf>>(new Map());
export const unfinished = signal<readonly Fit[]>([]); // in training now, on the current data
export const chosenKey = signal<string | undefined>(undefined);
export const pinnedKeys = signal<readonly string[]>([]);
export const notice = signal<Notice | undefined>(undefined);
export const earlierData = signal<readonly Data[]>([]); // for Undo

/** What has arrived from Python or from the site, each marked with the data it belongs to. */
export const loadedDataset = signal<{ key: string; dataset: Dataset } | undefined>(undefined);
export const loadedPreset = signal<StoredPreset | undefined>(undefined);

export interface StoredPreset {
  key: string;
  test: Sample;
  fits: (neurons: number, count: number) => Fit[];
}

export const currentKey = computed(() => dataKey(settings.value));
export const data = computed(() => {
  void currentKey.value; // follow the data alone, and not the other settings
  return dataOf(settings.peek());
});
export const shelf = computed(() => shelves.value.get(currentKey.value));
export const metric = computed(() => settings.value.metric);

const preset = computed(() =>
  loadedPreset.value?.key === currentKey.value ? loadedPreset.value : undefined,
);
export const dataset = computed(() =>
  loadedDataset.value?.key === currentKey.value ? loadedDataset.value.dataset : undefined,
);
export const testSample = computed(() => preset.value?.test ?? dataset.value?.test);

/** Stored fits stand in until this data has a shelf, and only for settings that they match. */
export const finished = computed((): readonly Fit[] => {
  if (shelf.value) return shelf.value.fits;
  const { neurons, replicates, seeds, order, exercise } = settings.value;
  if (exercise || seeds.length || order !== null || recipeNote(settings.value)) return [];
  return neurons.flatMap((width) => preset.value?.fits(width, replicates) ?? []);
});

export const fits = computed(() => merged(finished.value, unfinished.value));

/** With nothing chosen, the worst fit says most. */
export const selected = computed(
  (): Fit | undefined =>
    fits.value.find(({ key }) => key === chosenKey.value) ??
    extremes(fits.value, metric.value)[link.orders.select ?? "worst"],
);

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
    notice.value = undefined;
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

export function shelve(on: Data, update: (old: Fit[]) => Fit[]): void {
  const key = dataKey(on);
  const fits = update(shelves.value.get(key)?.fits ?? []);
  shelves.value = new Map(shelves.value).set(key, { data: on, fits });
}

export function togglePin({ key }: Fit): void {
  const others = pinnedKeys.value.filter((pinned) => pinned !== key);
  pinnedKeys.value = others.length < pinnedKeys.value.length ? others : [...others.slice(-1), key];
}

export function complain(error: unknown, action?: Notice["action"]): void {
  notice.value = {
    text: error instanceof Error ? error.message : String(error),
    isError: true,
    action,
  };
}
