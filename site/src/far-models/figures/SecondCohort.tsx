import { counted } from "../../base/numbers";
import type { View } from "../explorer";
import { VerdictTag } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { gapColumn, Rows } from "../parts/Rows";
import type { CohortModel } from "../schema";
import {
  capital,
  controlsText,
  gapValue,
  marginText,
  scoreName,
  scoreRange,
  scoreText,
} from "../words";

/** The final models, scored on a table that had no part in choosing them. */
export function SecondCohort({ explorer }: View) {
  const { study, nouns } = explorer;
  if (!study.cohort) return null;
  const { source, rows, chance, has_signal, models } = study.cohort;
  const write = (score: number) => scoreText(study, score);
  const gapOf = (model: CohortModel) => (explorer.isYardstick(model) ? null : model.gap);
  return (
    <Figure
      name="cohort"
      title={`The second cohort: ${counted(rows, nouns.row)} in ${source}`}
      table={() => [
        ["model", "score", "low", "high", "gap", "gap_low", "gap_high", "verdict", "list"],
        models.map(({ name, score, gap, verdict, top }) => [
          name,
          ...[score, gap].flatMap(({ estimate, low, high }) => [estimate, low, high]),
          verdict,
          top.map((feature) => study.features[feature]).join(", "),
        ]),
      ]}
      caption={`Each score belongs to one fixed model, fitted on the whole first cohort. Each bar is a 95% interval, and the green is less than ${marginText(study)} behind. Guessing scores ${write(chance)} here.${has_signal ? "" : ` ${capital(controlsText(study))} did not clearly beat that, so nothing is equivalent.`}`}
    >
      <Rows
        groups={[["", models]]}
        row={({ name }) => ({
          name,
          tone: study.models.find((model) => model.name === name)?.role ?? "control",
        })}
        columns={[
          { heading: "Model", cell: ({ name }) => name },
          {
            heading: capital(scoreName(study)),
            cell: ({ score }) => (
              <>
                {write(score.estimate)} <span class="note">({scoreRange(study, score)})</span>
              </>
            ),
          },
          gapColumn(study, `against ${controlsText(study)}`, models, gapOf, {
            margin: study.settings.margin,
          }),
          { heading: "Gap", cell: (model) => gapOf(model) && gapValue(study, model.gap.estimate) },
          {
            heading: "Verdict",
            cell: (model) => gapOf(model) && <VerdictTag verdict={model.verdict} />,
          },
        ]}
      />
    </Figure>
  );
}
