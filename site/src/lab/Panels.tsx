/** The panels that unfold below the first screen. */
import { Button } from "./Button";
import { Card } from "./Card";
import { onDemand } from "./OnDemand";
import { change, settings } from "./state/store";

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
};

export function openPanel(panel: Panel): void {
  change({ panel });
  showPanel();
}

export function showPanel(): void {
  requestAnimationFrame(() => {
    const section = document.querySelector<HTMLElement>(".explore");
    section?.focus({ preventScroll: true });
    section?.scrollIntoView();
  });
}

export function Panels() {
  const { panel } = settings.value;
  const open = panel && PANELS[panel as Panel];
  return (
    <section class="explore" tabindex={-1}>
      <div class="row">
        <h2>Go further</h2>
        {(Object.keys(PANELS) as Panel[]).map((name) => (
          <Button
            key={name}
            pressed={name === panel}
            onClick={() => (name === panel ? change({ panel: null }) : openPanel(name))}
          >
            {PANELS[name].title}
          </Button>
        ))}
      </div>
      {open && (
        <Card key={panel} title={open.title} name={`panel ${panel}`} help={open.help}>
          <open.View />
        </Card>
      )}
    </section>
  );
}
