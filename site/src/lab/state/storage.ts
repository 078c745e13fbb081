/** Work survives a reload. Each tab keeps a record of its own, so none overwrites another's. */
import { batch, effect, signal } from "@preact/signals";
import { createStore, del, entries, get, set, update } from "idb-keyval";
import { siteUrl } from "../../base/page";
import { dataName } from "./data";
import { merged } from "./fits";
import { tooManyFits } from "./link";
import { type Lab, readLab, writeLab } from "./saved";
import { dataOf } from "./settings";
import { changeData, chosenKey, pinnedKeys, settings, shelve, shelves } from "./store";
import { running } from "./training";

export interface Kept {
  lab: string;
  revision: string; // changes with every write
  savedAt: number;
  fits: number;
  name: string;
  training: boolean;
}

/** True while there is work that the browser would not store. */
export const unsaved = signal(false);

let database: ReturnType<typeof createStore> | undefined;
let id = newId();
let revision: string | undefined;

export function currentLab(): Lab {
  return {
    settings: settings.value,
    shelves: [...shelves.value.values()],
    selected: chosenKey.value ?? null,
    pinned: pinnedKeys.value,
  };
}

/** Open a lab beside the work that is here already, so that opening loses nothing. */
export function openLab(lab: Lab): void {
  batch(() => {
    for (const { data, fits } of lab.shelves) {
      shelve(data, (old) => {
        const all = merged(old, fits);
        const tooMany = tooManyFits(fits.length, all.length - fits.length);
        if (tooMany) throw new Error(tooMany);
        return all;
      });
    }
    changeData(dataOf(lab.settings));
    settings.value = lab.settings;
    chosenKey.value = lab.selected ?? undefined;
    pinnedKeys.value = lab.pinned;
  });
}

/** The history entry names this tab's record: it outlives a reload and a discarded tab. */
export async function restoreTab(): Promise<Kept | undefined> {
  const own: string | undefined = history.state?.lab;
  if (!own) return undefined;
  const kept = await get<Kept>(own, store());
  if (!kept) throw new Error("The browser no longer has this tab's fits. Its settings are here.");
  openLab(readLab(kept.lab));
  [id, revision] = [own, kept.revision];
  return kept;
}

export async function earlierLabs(): Promise<[string, Kept][]> {
  const all = await entries<string, Kept>(store());
  return all.filter(([key]) => key !== id).sort(([, a], [, b]) => b.savedAt - a.savedAt);
}

export function forgetLab(key: string): Promise<void> {
  return del(key, store());
}

export function keepSaved(): void {
  let writing = false;
  let next: (() => Promise<void>) | undefined;

  async function drain(): Promise<void> {
    if (writing) return;
    writing = true;
    while (next) {
      const write = next;
      next = undefined;
      unsaved.value = await write().then(
        () => false,
        () => true,
      );
    }
    writing = false;
  }

  effect(() => {
    const [lab, training] = [currentLab(), running.value];
    const fits = lab.shelves.reduce((sum, shelf) => sum + shelf.fits.length, 0);
    if (!(fits || lab.settings.table || revision)) return; // the link holds all there is
    next = () => save(lab, fits, training);
    // A new fit is saved at once. A drag or an animation is saved when it pauses.
    const timer = setTimeout(drain, fits === savedFits ? 250 : 0);
    return () => clearTimeout(timer);
  });

  addEventListener("pagehide", drain);
  addEventListener("beforeunload", (event) => {
    if (unsaved.value) event.preventDefault();
  });
}

let savedFits = 0;

async function save(lab: Lab, fits: number, training: boolean): Promise<void> {
  const name = dataName(lab.settings);
  const kept: Kept = {
    lab: writeLab(lab),
    revision: newId(),
    savedAt: Date.now(),
    fits,
    name,
    training,
  };
  // A duplicated tab starts out with our record. Whichever writes second moves to a new one.
  let taken = false;
  await update<Kept>(
    id,
    (old) => {
      taken = old !== undefined && old.revision !== revision;
      return taken && old ? old : kept;
    },
    store(),
  );
  if (taken) {
    id = newId();
    await set(id, kept, store());
  }
  [revision, savedFits] = [kept.revision, fits];
  if (history.state?.lab !== id) history.replaceState({ lab: id }, "");
}

function store() {
  database ??= createStore(`many-fits ${siteUrl("")}`, "labs");
  return database;
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
