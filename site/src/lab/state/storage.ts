/** Work survives a reload: this tab's view of it goes to the archive whenever it changes. */
import { batch, computed, effect, signal } from "@preact/signals";
import { counted } from "../../base/numbers";
import { siteUrl } from "../../base/page";
import { deleteWork, forgetWhatWasAdded, newId, readView, type Work, writeView } from "./archive";
import { isOwn } from "./fits";
import type { Lab } from "./saved";
import { dataOf } from "./settings";
import {
  addShelves,
  changeData,
  chosenKey,
  handIn,
  notice,
  pinnedKeys,
  settings,
  shelves,
} from "./store";
import { running } from "./training";

/** True while there is work that the browser would not store. */
export const unsaved = signal(false);

/** Whether the lab holds anything that its address cannot give back without training. */
export const hasWork = computed(
  () =>
    [...shelves.value.values()].some(({ fits }) => fits.some(isOwn)) ||
    Boolean(settings.value.table || handIn.value.name || handIn.value.notes),
);

// Every load of the page writes a view of its own, so a duplicated tab cannot write over ours.
const viewId = newId();
let visit = viewId;
let restored = false;
const deletions = signal(0);
const otherTabs = new BroadcastChannel(`many-fits ${siteUrl("")}`);

export function currentLab(): Lab {
  return {
    settings: settings.value,
    shelves: [...shelves.value.values()],
    selected: chosenKey.value ?? null,
    pinned: [...pinnedKeys.value],
    handIn: handIn.value,
  };
}

/** Open a lab beside the work that is here already, so that opening loses nothing. */
export function openLab(lab: Lab): void {
  batch(() => {
    addShelves(lab.shelves);
    changeData(dataOf(lab.settings));
    settings.value = lab.settings;
    chosenKey.value = lab.selected ?? undefined;
    pinnedKeys.value = lab.pinned;
    const { name, notes } = handIn.value;
    const more = notes.includes(lab.handIn.notes) ? "" : lab.handIn.notes;
    handIn.value = {
      name: name || lab.handIn.name,
      notes: [notes, more].filter(Boolean).join("\n\n"),
    };
  });
}

type Navigating = { navigation?: { activation?: { navigationType: string } | null } };

/** Bring back what this tab showed, if it is being reloaded. `afresh` is for a link that trains. */
export async function restoreTab(afresh: boolean): Promise<boolean> {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isVisit = arrival?.type === "navigate";
  // A reload that fails while offline wipes the history entry, but not the session's storage.
  // Chrome calls the next reload a visit that replaces the entry.
  const isReload =
    !isVisit || (window as Navigating).navigation?.activation?.navigationType === "replace";
  const id = history.state?.lab
    ? !(afresh && isVisit) && history.state.lab
    : isReload && session()?.getItem(location.search);
  if (!id) return false;
  const view = await readView(id);
  if (!view) return false;
  openLab(view.lab);
  [visit, restored] = [view.visit, true];
  if (view.missing) {
    notice.value = { text: `${counted(view.missing, "fit")} of this tab had been deleted.` };
  } else if (view.training) {
    notice.value = { text: "The reload stopped training. The fits that had finished are here." };
  }
  return true;
}

let written = false;

/** Name this tab's view in the current history entry. Call it whenever the address changes. */
export function markHistory(): void {
  if (!written) return;
  if (history.state?.lab !== viewId) history.replaceState({ lab: viewId }, "");
  session()?.setItem(location.search, viewId);
}

export function keepSaved(): void {
  let writing = false;
  let next: (() => Promise<void>) | undefined;
  let last: unknown[] = [];

  async function drain(): Promise<void> {
    if (writing) return;
    writing = true;
    while (next) {
      const write = next;
      next = undefined;
      try {
        await write();
        [written, unsaved.value] = [true, false];
        markHistory();
      } catch (error) {
        console.warn("The browser would not store the lab.", error);
        unsaved.value = hasWork.value;
      }
    }
    writing = false;
  }

  effect(() => {
    const view = { lab: currentLab(), visit, training: running.value };
    void deletions.value;
    if (!(hasWork.value || written || restored)) return;
    next = () => writeView(viewId, view);
    // A new fit or a typed note is saved at once. A drag or an animation is saved when it pauses.
    const timer = setTimeout(
      drain,
      last[0] === shelves.value && last[1] === handIn.value ? 250 : 0,
    );
    last = [shelves.value, handIn.value];
    return () => clearTimeout(timer);
  });

  otherTabs.onmessage = saveAgain;
  addEventListener("popstate", markHistory); // a link within the page makes a new entry
  addEventListener("pagehide", drain);
  addEventListener("beforeunload", (event) => {
    void drain();
    if (unsaved.value) event.preventDefault();
  });
}

/** Every open tab then stores again whichever of these fits it still shows. */
export async function forget(work: Work): Promise<void> {
  await deleteWork(work);
  otherTabs.postMessage("deleted");
  saveAgain();
}

function saveAgain(): void {
  forgetWhatWasAdded();
  deletions.value++;
}

/** Where storage is blocked, even naming it throws. The failed save has already said so. */
function session(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}
