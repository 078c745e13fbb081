import { counted, percent } from "../../base/numbers";
import type { View } from "../explorer";
import { FeatureButton } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { gapColumn, Rows } from "../parts/Rows";
import { type FeatureRow, hasShortLists } from "../study";
import { capital, controlsText, gapRange, gapUnit, gapValue, marginText } from "../words";

const MOST_ROWS = 100;
const ANSWERS: Partial<Record<FeatureRow["answer"], string>> = { "no signal": "no answer" };

/** What happens without each feature of the controls' list. */
export function FeatureRows({ explorer }: View) {
  const { study, nouns } = explorer;
  if (!study.feature_rows.length) return null;
  const rows = study.feature_rows.slice(0, MOST_ROWS);
  const own = study.settings.signature.length > 0;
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
          {own
            ? "“Selected” is the share of splits in which a free search for a list this long chose it. "
            : "“Selected” is the share of ordinary fits, over all the splits, that name it. "}
          “Drop cost” is the {gapUnit(study)} lost with nothing in its place.{" "}
          {!own &&
            hasShortLists(study) &&
            "A split that chose a stand-in for it drops that instead. "}
          The bar is the gap between {controlsText(study)} and the best model without it. A{" "}
          {nouns.feature} is <b>spare</b> if the model stays within {marginText(study)} when it is
          simply dropped, <b>replaceable</b> if it does so with a substitute, and <b>needed</b> if
          every model tried without it is worse.{" "}
          {rows.some(({ answer }) => answer === "avoided") && (
            <>
              It is <b>avoided</b> if that test did not pass, but far-1 is equivalent without it;
              the bar is then far-1’s.{" "}
            </>
          )}
          Each is left out alone, so dropping two spare ones may cost more. The intervals are at{" "}
          {percent(study.feature_level, 2)}, to allow for testing{" "}
          {counted(study.feature_rows.length, nouns.feature)}.
          {rows.length < study.feature_rows.length && ` The CSV has the rows past ${MOST_ROWS}.`}
        </>
      }
    >
      <Rows
        longNames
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
              <span title={gapRange(study, drop_cost)}>
                {gapValue(study, drop_cost.estimate).replace("+", "")}
              </span>
            ),
          },
          {
            heading: "Substitute tested",
            cell: ({ substitute }) => (substitute === null ? "none" : button(substitute)),
          },
          gapColumn(study, "without it", rows, ({ gap }) => gap, { margin: study.settings.margin }),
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
