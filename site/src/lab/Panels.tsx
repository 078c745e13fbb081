/** The panels that unfold below the first screen. */

import { labQuery } from "../base/lab-link";
import { hasChapter, siteUrl } from "../base/page";
import { Button } from "./Button";
import { Card } from "./Card";
import { onDemand } from "./OnDemand";
import { DEFAULTS } from "./state/settings";
import { change, data, settings, shows } from "./state/store";

type Panel = keyof typeof PANELS;

const PANELS = {
  inside: {
    title: "Inside the fit",
    View: onDemand(async () => (await import("./explore/Inside")).Inside),
    help: "A neuron is silent on one side of a straight line, its hinge, and rises steadily on the other. The fitted boundary can bend only where it crosses a hinge. Point at a neuron to find it in all three views, or untick it to switch it off.",
  },
  compare: {
    title: "Compare two",
    View: onDemand(async () => (await import("./explore/Compare")).Compare),
    help: "Pin a fit from its card to keep it here. With one pinned, it is compared with whichever fit is selected.",
  },
  rows: {
    title: "Better, or lucky?",
    View: onDemand(async () => (await import("./spread/CompareRows")).CompareRows),
    help: "Any two rows of the swarm are two methods. This estimates the chance that a fit from the first beats a fit from the second, and says whether these seeds are enough to tell.",
  },
  overlay: {
    title: "All boundaries",
    View: onDemand(async () => (await import("./explore/Overlay")).Overlay),
    help: "Each faint line is one fit's boundary. Where they lie on top of each other, the data decided. Where they fan out, the seed did.",
  },
  hunt: {
    title: "Seed hunt",
    View: onDemand(async () => (await import("./explore/Hunt")).Hunt),
    help: "Picking the luckiest of many fits by its test score would flatter it. So the hunt chooses on separate validation points, and only then looks at the test points.",
  },
  split: {
    title: "What does the seed change?",
    View: onDemand(async () => (await import("./explore/SeedSplit")).SeedSplit),
    help: "A seed decides two things: the starting weights, and the order in which the training points are shown. Holding one fixed shows how much the other matters.",
  },
  far: {
    title: "Different fits",
    View: onDemand(async () => (await import("./far/FarPanel")).FarPanel),
    help: "A far fit has the usual loss, plus a penalty for giving the same answers as earlier fits anywhere on the square. The push sets how heavy that penalty is. Where there are points, differing costs accuracy. In a hole it costs nothing.",
  },
  class: {
    title: "The whole class",
    View: onDemand(async () => (await import("./classroom/ClassPanel")).ClassPanel),
    help: "Each student trains one fit and sends its seed. A seed gives the same fit on any computer, apart from rounding, so the lab trains them all again here. Nothing is sent anywhere.",
  },
};

export function openPanel(panel: Panel): void {
  change({ panel });
  showPanel();
}

export function showPanel(): void {
  requestAnimationFrame(() => {
    const section = document.querySelector<HTMLElement>(".explore");
    section?.focus({ preventScroll: true });
    // Scrolling a frame's content into view would also scroll the page around it.
    if (section) scrollBy(0, section.getBoundingClientRect().top);
  });
}

export function PanelList() {
  const { panel } = settings.value;
  const names = (Object.keys(PANELS) as Panel[]).filter((name) => name !== "far" || shows("far"));
  return (
    <section class="further">
      <h2>Go further</h2>
      {names.map((name) => (
        <Button
          key={name}
          pressed={name === panel}
          onClick={() => (name === panel ? change({ panel: null }) : openPanel(name))}
        >
          {PANELS[name].title}
        </Button>
      ))}
      {hasChapter("code") && !data.value.table && (
        <a class="button" href={codeLink()}>
          Edit the Python
        </a>
      )}
    </section>
  );
}

/** The code page, on this data. It has its own smaller sample, unless the reader has set one. */
function codeLink(): string {
  const { knots, shape, gap, noise, rows } = data.value;
  const sample = { noise: noise || null, rows: rows < DEFAULTS.rows ? rows : null };
  return siteUrl(`code/${labQuery({ ...(shape ? { shape } : { knots }), gap, ...sample })}`);
}

export function OpenPanel() {
  const { panel } = settings.value;
  if (!panel) return null;
  const { title, help, View } = PANELS[panel];
  const close = shows("panels") && (
    <Button onClick={closePanel} label={`Close ${title}`}>
      Close
    </Button>
  );
  return (
    <section class="explore" tabindex={-1}>
      <Card key={panel} title={title} name={`panel ${panel}`} help={help} tools={close}>
        <View />
      </Card>
    </section>
  );
}

function closePanel(): void {
  document.querySelector<HTMLElement>(".further [aria-pressed=true]")?.focus();
  change({ panel: null });
}
