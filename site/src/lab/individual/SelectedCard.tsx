import { counted, threePlaces } from "../../base/numbers";
import { Button } from "../Button";
import { Card } from "../Card";
import { DataPlot } from "../DataPlot";
import { openPanel } from "../Panels";
import { type Fit, isFinished, isOwn } from "../state/fits";
import { data, fitName, pinnedKeys, selected, testSample, togglePin } from "../state/store";
import { reseed, retrain } from "../state/training";
import { ScoreSheet } from "./ScoreSheet";

export function describe(fit: Fit): string {
  const { f1, falsePositives, falseNegatives } = fit.scores;
  const wrong = counted(falsePositives + falseNegatives, "test point");
  return `Decision regions of ${fitName(fit)}: F1 ${threePlaces(f1)}, ${wrong} wrong.`;
}

export function SelectedCard() {
  const fit = selected.value;
  const ready = fit && isFinished(fit);
  const action = (label: string, act: (fit: Fit) => unknown, pressed?: boolean) => (
    <Button
      onClick={() => fit && act(fit)}
      disabled={!ready}
      pressed={pressed}
      once={pressed === undefined}
    >
      {label}
    </Button>
  );
  return (
    <Card
      title={fit ? fitName(fit) : "Selected fit"}
      name="selected"
      tools={fit && !ready && <span class="badge">Epoch {fit.epoch}</span>}
      help={
        <>
          The colours show what this network answers at each place on a 100 × 100 grid. The dots are
          the test points that it gets wrong, in the colour of their true class. Precision is the
          share of its “A” answers that are right, and recall the share of class A that it finds.
        </>
      }
    >
      <div class="figure">
        <DataPlot
          label={fit ? describe(fit) : "No fit yet"}
          weights={fit?.weights}
          sample={testSample.value}
          axes
        />
      </div>
      <p class="legend">
        <span class="stroke">Fit</span>
        {!data.value.table && <span class="stroke dashed">Truth</span>}
        <span class="spot">Mistakes</span>
        {fit && !isOwn(fit) && (
          <span class="badge">{fit.origin === "link" ? "From a link" : "Precomputed"}</span>
        )}
      </p>
      {fit && <ScoreSheet scores={fit.scores} />}
      <div class="row actions">
        {action("Look inside", () => openPanel("inside"))}
        {fit && !isOwn(fit) ? action("Retrain live", retrain) : action("New seed", reseed)}
        {action("Pin", pin, pinnedKeys.value.includes(fit?.key ?? ""))}
      </div>
    </Card>
  );
}

function pin(fit: Fit): void {
  togglePin(fit);
  if (pinnedKeys.value.length === 2) openPanel("compare");
}
