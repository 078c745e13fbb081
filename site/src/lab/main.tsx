/** Start the lab: draw it, bring back this tab's work, load Python, and obey the link. */
import { computed, effect } from "@preact/signals";
import { render } from "preact";
import { isTyping } from "./Button";
import { Lab } from "./Lab";
import { showPanel } from "./Panels";
import { keepAddressCurrent } from "./state/address";
import { startHunt, startSplit } from "./state/experiments";
import { keepDataLoaded } from "./state/loading";
import { requestOf, withFarFits } from "./state/requests";
import { run, running } from "./state/run";
import { keepSaved, restoreTab } from "./state/storage";
import {
  allows,
  change,
  complain,
  data,
  earlierData,
  link,
  notice,
  pool,
  settings,
  shelve,
  undo,
} from "./state/store";
import { drawSeeds, followTheData, nextSeeds, obtain } from "./state/training";
import "./lab.css";

declare const earlyWorker: Worker | undefined; // from site/pages/lab.md

const root = document.getElementById("lab") as HTMLElement;

const state = computed(() => {
  if (running.value) return pool.ready.value ? "running" : "loading";
  if (notice.value?.isError || pool.failure.value) return "error";
  if (run.value?.outcome === "done") return "done";
  return pool.ready.value ? "idle" : "loading";
});

async function open(): Promise<void> {
  void pool.start(earlyWorker);
  const { run = link.requests || link.orders.far || link.settings.student ? "1" : "0" } =
    link.orders;
  const restored = await restoreTab(run !== "0" && !link.settings.student).catch(complain);
  earlierData.value = [];

  if (restored && !link.problems.length) {
    // The address is rewritten sooner than the view, so it has the later settings. But the seeds
    // in an address that trains are those of the fits, which need not have been typed.
    const { seeds } = run === "1" ? settings.value : link.settings;
    const { replicates } = link.settings.seeds.length ? settings.value : link.settings;
    change({ ...link.settings, seeds, replicates });
  } else if (!restored && link.problems.length) {
    const way = "The lab opened with the rest of it and has trained nothing.";
    complain(`This link has a problem. ${link.problems.slice(0, 3).join(" ")} ${way}`);
  }

  keepDataLoaded();
  followTheData();
  keepSaved();
  undoByKeyboard();
  keepAddressCurrent();
  if (run !== "0" && !restored && !link.problems.length) void obey(run);

  render(<Lab />, root);
  if (link.settings.panel && !restored) showPanel();
  effect(() => {
    root.dataset.state = state.value;
    root.dataset.workersReady = String(pool.ready.value);
  });
}

function obey(order: "1" | "hunt" | "split"): Promise<void> {
  shelve(data.value, () => []); // so that no stored fit is shown
  const { neurons, seeds, push } = settings.value;
  const [seed] = seeds.length ? seeds : drawSeeds(1);
  if (order === "hunt") return startHunt(seed);
  if (order === "split") return startSplit(neurons[0], seed);
  const first = requestOf(settings.value, nextSeeds());
  return obtain(link.requests ?? withFarFits(first, link.orders.far ?? 0, push));
}

function undoByKeyboard(): void {
  addEventListener("keydown", (event) => {
    const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
    if (!isUndo || isTyping() || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (allows("boundary")) undo();
  });
}

void open();
