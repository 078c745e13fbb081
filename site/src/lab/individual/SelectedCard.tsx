import { computed } from "@preact/signals";
import { counted, threePlaces } from "../../base/numbers";
import { Button } from "../Button";
import { Card } from "../Card";
import { DataPlot } from "../DataPlot";
import { openPanel } from "../Panels";
import { type Fit, isFinished, isOwn } from "../state/fits";
import {
  allows,
  data,
  dataset,
  finished,
  fitName,
  notice,
  pinnedKeys,
  scoresOn,
  selected,
  settings,
  shows,
  showsPoints,
  testSample,
  togglePin,
} from "../state/store";
import { reseed, retrain } from "../state/training";
import { roundingNote } from "./rounding";
import { ScoreSheet } from "./ScoreSheet";

export const mayReseed = computed(() => allows("seed") && allows("fit") && !settings.value.student);

export function describe(fit: Fit): string {
  const { f1, falsePositives, falseNegatives } = fit.scores;
  const wrong = counted(falsePositives + falseNegatives, "test point");
  return `Decision regions of ${fitName(fit)}: F1 ${threePlaces(f1)}, ${wrong} wrong.`;
}

export function SelectedCard() {
  const fit = selected.value;
  const ready = fit && isFinished(fit);
  const training = showsPoints.value ? dataset.value?.train : undefined;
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
          The colours show what this network answers at each place on a 100 × 100 grid. The dots are{" "}
          {training
            ? "the points that it was trained on, in the colour of the label that it was given."
            : "the test points that it gets wrong, in the colour of their true class."}{" "}
          The scores and counts are from the test points. Precision is the share of its orange
          answers that are right, and recall the share of the orange points that it finds.
        </>
      }
    >
      <div class="figure">
        <DataPlot
          label={fit ? describe(fit) : "No fit yet"}
          weights={fit?.weights}
          sample={training ?? testSample.value}
          show={training ? "all" : "mistakes"}
          axes
        />
      </div>
      <p class="legend">
        <span class="stroke">Fit</span>
        {!data.value.table && <span class="stroke dashed">Truth</span>}
        <span class="spot">{training ? "Training points" : "Mistakes"}</span>
        {fit && !isOwn(fit) && (
          <span class="badge">{fit.origin === "link" ? "From a link" : "Precomputed"}</span>
        )}
      </p>
      {fit && <ScoreSheet scores={fit.scores} />}
      {fit && <OtherScores fit={fit} />}
      <div class="row actions">
        {shows("panels") && action("Look inside", () => openPanel("inside"))}
        {mayReseed.value &&
          (fit && !isOwn(fit) ? action("Retrain live", trainAgain) : action("New seed", reseed))}
        {shows("panels") && action("Pin", pin, pinnedKeys.value.includes(fit?.key ?? ""))}
      </div>
    </Card>
  );
}

function OtherScores({ fit }: { fit: Fit }) {
  // Scoring a fit at every frame of its training would slow the page.
  const [train, validation] = (["train", "validation"] as const).map((part) =>
    isFinished(fit) ? scoresOn(fit, part) : undefined,
  );
  return (
    <p class="muted other-scores">
      {train &&
        validation &&
        `F1 on training ${threePlaces(train.f1)}, on validation ${threePlaces(validation.f1)}`}
    </p>
  );
}

async function trainAgain(fit: Fit): Promise<void> {
  await retrain(fit);
  const again = finished.value.find(({ key }) => key === fit.key);
  const text = again && roundingNote(fit.scores, again.scores);
  if (text) notice.value = { text };
}

function pin(fit: Fit): void {
  togglePin(fit);
  if (pinnedKeys.value.length === 2) openPanel("compare");
}
