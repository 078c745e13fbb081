/** Puts each figure in its place. The words are in site/pages/seeds.md. */
import { effect } from "@preact/signals";
import { type FunctionComponent, render } from "preact";
import { Longer } from "./advice/Longer";
import { Noisy } from "./advice/Noisy";
import { Match } from "./claims/Match";
import { Spread } from "./claims/Spread";
import { Tries } from "./claims/Tries";
import { BoundaryPicker } from "./controls";
import { Descent } from "./primer/Descent";
import { OneNeuron } from "./primer/OneNeuron";
import { Replay } from "./primer/Replay";
import { Scoring } from "./primer/Scoring";
import { SumOfNeurons } from "./primer/SumOfNeurons";
import { type Boundary, chosen } from "./state";
import "./figures.css";
import "./lesson.css";
import "./primer/primer.css";

/** A figure under a picker. The key starts it afresh for each boundary. */
function withPicker(Figure: FunctionComponent<{ boundary: Boundary }>): FunctionComponent {
  return () => (
    <>
      <BoundaryPicker />
      <Figure key={chosen.value.name} boundary={chosen.value} />
    </>
  );
}

const FIGURES: Record<string, FunctionComponent> = {
  neuron: OneNeuron,
  sum: SumOfNeurons,
  descent: Descent,
  replay: Replay,
  scoring: Scoring,
  spread: withPicker(Spread),
  match: withPicker(Match),
  tries: withPicker(Tries),
  longer: Longer,
  noisy: Noisy,
};

for (const [name, Figure] of Object.entries(FIGURES)) {
  const holder = document.querySelector(`[data-figure="${name}"]`);
  if (holder) render(<Figure />, holder);
}

// The page holds every boundary's conclusions, and shows those of the chosen one.
effect(() => {
  for (const finding of document.querySelectorAll<HTMLElement>("[data-boundary]")) {
    finding.classList.toggle("chosen", finding.dataset.boundary === chosen.value.name);
  }
});
