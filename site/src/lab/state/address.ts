/** The address always gives what is on show: the settings, and the very fits. */
import { computed } from "@preact/signals";
import { labQuery } from "../../base/lab-link";
import { siteUrl } from "../../base/page";
import { linkFields } from "./link";
import { running } from "./run";
import { markHistory } from "./storage";
import { namesSeeds, oneAtATime, settings, shelf } from "./store";

const LONGEST = 6000; // hosts refuse an address of much over 8,000 characters

/** A task's address stays a task, without the answers. A table's cannot train anything. */
const sharedFits = computed(() => {
  return oneAtATime.value || settings.value.table ? undefined : shelf.value?.fits;
});

function currentQuery(): { text: string; whole: boolean } {
  const text = labQuery(linkFields(settings.value, sharedFits.value));
  if (text.length <= LONGEST) return { text, whole: true };
  return { text: labQuery(linkFields(settings.value)), whole: false };
}

/** What "Copy link" copies. It throws if a link cannot give what is on show. */
export function shareLink(): string {
  const { text, whole } = currentQuery();
  const instead = "Choose “Save lab”, and send the file.";
  if (settings.value.table) throw new Error(`A link cannot carry your table. ${instead}`);
  if (!whole) throw new Error(`These are too many fits for one link. ${instead}`);
  return siteUrl(`lab/${text}`);
}

export function keepAddressCurrent(): void {
  const embedded = document.documentElement.classList.contains("embedded");
  const query = computed(() => currentQuery().text + (embedded ? "&embed=1" : ""));
  const opened = { settings: settings.value, query: query.value };
  // A link that hides the seed is sealed at once. Any other stays as it came until something changes.
  let written = namesSeeds.value ? opened.query : "";
  let timer = 0;
  function write(): void {
    timer = 0;
    // Until the opening link's own fits are all here, that link says more than a new one could.
    const isOpening =
      running.peek() && written === opened.query && settings.peek() === opened.settings;
    if (query.peek() === written || isOpening) return;
    written = query.peek();
    history.replaceState(history.state, "", written);
    markHistory();
    timer = window.setTimeout(write, 350); // Safari allows only a hundred such calls in half a minute
  }
  for (const cause of [query, running]) cause.subscribe(() => timer || write());
}
