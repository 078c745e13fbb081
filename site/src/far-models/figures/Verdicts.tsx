import { percent, whole } from "../../base/numbers";
import type { View } from "../explorer";
import { VerdictTag } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { gapColumn, ModelRows } from "../parts/Rows";
import type { Model, Study } from "../study";
import {
  capital,
  controlsText,
  gapRange,
  gapValue,
  marginText,
  scoreName,
  scoreText,
} from "../words";

/** Each model's score against the controls' mean, with its interval and its verdict. */
export function Verdicts({ explorer, brief }: View) {
  const { study, nouns, leading } = explorer;
  const { margin, repeats, score } = study.settings;
  const models = brief
    ? explorer.shown(0).filter((model) => [...leading, explorer.model.value].includes(model))
    : explorer.shown(3);
  if (!models.length) return null;
  const controls = controlsText(study);
  const gapOf = (model: Model) => (explorer.isYardstick(model) ? null : model.gap);
  const gaps = gapColumn(study, `against ${controls}`, models, gapOf, {
    margin: brief ? 0 : margin,
    repeats: ({ by_repeat }: Model) => (repeats > 1 ? by_repeat.map(({ gap }) => gap) : []),
  });
  const ticks =
    repeats > 1 &&
    ` Each tick is one ${brief ? "run of the whole study" : `of ${repeats} repeats`}, with new seeds and splits.`;
  const level = `The dashed line is ${controls}, at ${scoreText(study, study.controls_score.estimate)}.`;

  return (
    <Figure
      name="verdicts"
      title={brief ? `Each far model, against ${controls}` : `Is it as good as ${controls}?`}
      table={() => [
        [
          ...["model", "score", "low", "high", "gap", "gap_low", "gap_high"],
          ...["accuracy", "balanced", "verdict", "withheld"],
        ],
        study.models.map((model) => [
          model.name,
          ...[model.score, model.gap].flatMap(({ estimate, low, high }) => [estimate, low, high]),
          ...[model.accuracy.estimate, model.balanced_accuracy, model.verdict, model.withheld],
        ]),
      ]}
      caption={
        brief ? (
          <>
            {level} Gaps are taken before rounding. Each bar is a 95% interval.{ticks}
          </>
        ) : (
          <>
            {level} Each bar is a 95% interval for the gap in {scoreName(study)}, over{" "}
            {whole(study.labels.length)} held-out {nouns.row}s
            {study.groups !== null && ` in ${whole(study.groups)} groups`}.{ticks} A model is{" "}
            <b>equivalent</b> if its whole bar is in the green, less than {marginText(study)}{" "}
            behind, and <b>worse</b> if its whole bar is outside.
            {score === "accuracy" && ` Balanced accuracy counts each ${nouns.label} equally.`}
            {withheld(study, models, nouns.label)}
            {study.intervals === "bootstrap" && " These intervals are of the old, narrower kind."}
          </>
        )
      }
    >
      <ModelRows
        explorer={explorer}
        models={models}
        columns={[
          {
            heading: capital(scoreName(study)),
            cell: (model) => scoreText(study, model.score.estimate),
          },
          !brief &&
            (score === "accuracy"
              ? { heading: "Balanced", cell: (model) => percent(model.balanced_accuracy, 1) }
              : { heading: "Accuracy", cell: (model) => percent(model.accuracy.estimate, 1) }),
          gaps,
          { heading: "Gap", cell: (model) => gapOf(model) && gapValue(study, model.gap.estimate) },
          brief
            ? { heading: "Interval", cell: ({ gap }) => gapRange(study, gap) }
            : {
                heading: "Verdict",
                cell: (model) => gapOf(model) && <VerdictTag verdict={model.verdict} />,
              },
        ]}
      />
    </Figure>
  );
}

/** Why a model whose bar is in the green is not called equivalent. */
function withheld(study: Study, models: Model[], label: string): string {
  if (!study.has_signal)
    return ` Nothing is equivalent here, as ${controlsText(study)} did not clearly beat guessing.`;
  const reasons = {
    "class given up": `a ${label} was largely given up`,
    "after the stop": "testing stops at the first far model that is not",
  };
  const sentences = Object.entries(reasons).map(([reason, words]) => {
    const names = models.filter((model) => model.withheld === reason).map(({ name }) => name);
    const verb = names.length === 1 ? "is" : "are";
    return names.length ? ` ${names.join(", ")} ${verb} not called equivalent: ${words}.` : "";
  });
  return sentences.join("");
}
