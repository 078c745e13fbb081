import { counted, signed } from "../../base/numbers";
import type { View } from "../explorer";
import { VerdictTag } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { gapColumn, Rows } from "../parts/Rows";
import { capital, controlsText, marginText, range, scoreName, scoreText } from "../words";

/** The final models, scored on a table that had no part in choosing them. */
export function SecondCohort({ explorer: { study, nouns } }: View) {
  if (!study.cohort) return null;
  const { source, rows, chance, has_signal, models } = study.cohort;
  const write = (score: number) => scoreText(study, score);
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
                {write(score.estimate)} <span class="note">({range(score, write)})</span>
              </>
            ),
          },
          gapColumn(`Points against ${controlsText(study)}`, models, ({ gap }) => gap, {
            margin: study.settings.margin,
          }),
          { heading: "Gap", cell: ({ gap }) => signed(gap.estimate) },
          { heading: "Verdict", cell: ({ verdict }) => <VerdictTag verdict={verdict} /> },
        ]}
      />
    </Figure>
  );
}
