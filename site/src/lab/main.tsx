/** Start the lab: draw it, bring back this tab's work, load Python, and obey the link. */
import { computed, effect } from "@preact/signals";
import { render } from "preact";
import { showPanel } from "./explore/Explore";
import { Lab } from "./Lab";
import { startHunt, startSplit } from "./state/experiments";
import { writeLink } from "./state/link";
import { keepDataLoaded } from "./state/loading";
import { keepSaved, restoreTab } from "./state/storage";
import {
  change,
  complain,
  data,
  earlierData,
  link,
  notice,
  pool,
  settings,
  shelve,
} from "./state/store";
import { drawSeeds, fitModels, run, running, stopWhenDataChanges } from "./state/training";
import "./lab.css";

declare const earlyWorker: Worker; // from site/pages/lab.md

const root = document.getElementById("lab") as HTMLElement;

const state = computed(() => {
  if (running.value) return pool.ready.value ? "running" : "loading";
  if (notice.value?.isError || pool.failure.value) return "error";
  if (run.value?.outcome === "done") return "done";
  return pool.ready.value ? "idle" : "loading";
});

async function open(): Promise<void> {
  void pool.start(earlyWorker);
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const ordered = link.orders.run !== undefined && link.orders.run !== "0";
  if (ordered && arrival?.type === "navigate") history.replaceState(null, ""); // afresh
  const kept = history.state?.lab ? await restoreTab().catch(complain) : undefined;
  earlierData.value = [];
  // The link is rewritten sooner than the record, so it has the later settings.
  if (kept && !link.problems.length) change(link.settings);

  if (kept?.training) {
    notice.value = { text: "The reload stopped training. The fits that had finished are here." };
  } else if (!kept && link.problems.length) {
    const way = "The lab opened with the rest of it and has trained nothing.";
    complain(`This link has a problem. ${link.problems.slice(0, 3).join(" ")} ${way}`);
  }

  keepDataLoaded();
  stopWhenDataChanges();
  keepSaved();
  keepLinkCurrent();
  if (ordered && !kept && !link.problems.length) obey();

  render(<Lab />, root);
  if (link.settings.panel && !kept) showPanel();
  effect(() => {
    root.dataset.state = state.value;
    root.dataset.workersReady = String(pool.ready.value);
  });
}

function obey(): void {
  shelve(data.value, () => []); // so that no stored fit is shown
  const { neurons, seeds } = settings.value;
  if (link.orders.run === "1") void fitModels();
  else if (link.orders.run === "hunt") void startHunt();
  else void startSplit(neurons[0], seeds[0] ?? drawSeeds(1)[0]);
}

/** The address keeps its orders, such as run=1, until a setting changes. */
function keepLinkCurrent(): void {
  const query = computed(() => writeLink(settings.value));
  let written = query.value;
  let timer = 0;
  const embed = document.documentElement.classList.contains("embedded") ? "&embed=1" : "";
  function write(): void {
    timer = 0;
    if (query.peek() === written) return;
    written = query.peek();
    history.replaceState(history.state, "", written + embed);
    timer = window.setTimeout(write, 350); // Safari allows only a hundred such calls in half a minute
  }
  query.subscribe(() => timer || write());
}

void open();
