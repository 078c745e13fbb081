import { counted, percent, signed } from "../../base/numbers";
import type { View } from "../explorer";
import { FeatureButton } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { gapColumn, Rows } from "../parts/Rows";
import type { FeatureRow } from "../study";
import { capital, controlsText, marginText, range } from "../words";

const MOST_ROWS = 100;
const ANSWERS: Partial<Record<FeatureRow["answer"], string>> = { "no signal": "no answer" };

/** What happens without each feature of the controls' list. */
export function FeatureRows({ explorer }: View) {
  const { study, nouns } = explorer;
  if (!study.feature_rows.length) return null;
  const rows = study.feature_rows.slice(0, MOST_ROWS);
  const button = (feature: number) => <FeatureButton explorer={explorer} feature={feature} />;
  return (
    <Figure
      name="features"
      title={`Which ${nouns.feature}s can be spared?`}
      table={() => [
        [
          ...[nouns.feature, "selected", "drop_cost", "drop_cost_low", "drop_cost_high"],
          ...["gap", "gap_low", "gap_high", "substitute", "verdict", "answer"],
        ],
        study.feature_rows.map(({ feature, selected, drop_cost, gap, substitute, ...row }) => [
          study.features[feature],
          selected,
          ...[drop_cost, gap].flatMap(({ estimate, low, high }) => [estimate, low, high]),
          substitute === null ? "" : study.features[substitute],
          row.verdict,
          row.answer,
        ]),
      ]}
      caption={
        <>
          “Selected” is the share of all the fits of {controlsText(study)} that name it. “Drop cost”
          is the points lost with nothing in its place, and “substitute” what was most often tested
          there. The bar is the gap of the best model without it. A {nouns.feature} is <b>spare</b>{" "}
          if the model stays within {marginText(study)} when it is simply dropped,{" "}
          <b>replaceable</b> if it does so with a substitute, and <b>needed</b> if the best model
          found without it is worse. Each is left out alone, so two spare ones may not both be
          spare. The intervals are at {percent(study.feature_level, 1)}, to allow for{" "}
          {counted(study.feature_rows.length, "test")}.
          {rows.length < study.feature_rows.length && ` The CSV has the rows past ${MOST_ROWS}.`}
        </>
      }
    >
      <Rows
        groups={[["", rows]]}
        row={({ feature }) => ({
          name: study.features[feature],
          tone: "control",
          chosen: feature === explorer.feature.value,
        })}
        columns={[
          { heading: capital(nouns.feature), cell: ({ feature }) => button(feature) },
          { heading: "Selected", cell: ({ selected }) => percent(selected) },
          {
            heading: "Drop cost",
            cell: ({ drop_cost }) => (
              <span title={range(drop_cost)}>{signed(drop_cost.estimate).replace("+", "")}</span>
            ),
          },
          {
            heading: "Substitute",
            cell: ({ substitute }) => (substitute === null ? "none" : button(substitute)),
          },
          gapColumn("Points without it", rows, ({ gap }) => gap, { margin: study.settings.margin }),
          {
            heading: "Answer",
            cell: ({ verdict, answer }) => (
              <span class={`verdict ${verdict}`}>{ANSWERS[answer] ?? answer}</span>
            ),
          },
        ]}
      />
    </Figure>
  );
}
