/** The stored answer to "Does an equally good model do without this feature?", in words. */
import { counted, percent, signed } from "../../base/numbers";
import type { Explorer } from "../explorer";
import { type FeatureRow, naming } from "../study";
import { capital, controlsText, gapText, marginText, scoreText } from "../words";

export type Answer = [short: string, why: string];

/** How often ordinary training names it, over all the splits. */
export function standing({ study, controls }: Explorer, feature: number): string {
  if (study.answers[feature] === "unused") return "";
  const { fits, times } = naming(controls);
  const kind = study.categorical.includes(feature) ? "It is categorical, and counts as one. " : "";
  if (study.settings.signature.length) {
    return `${kind}It is ${study.controls_top.includes(feature) ? "" : "not "}in your signature.`;
  }
  return `${kind}It is in the top ${study.top} in ${times(feature)} of ${counted(fits, "ordinary fit")}.`;
}

export function answer(explorer: Explorer, feature: number): Answer {
  const { study, nouns } = explorer;
  const name = study.features[feature];
  const row = study.feature_rows.find((each) => each.feature === feature);
  switch (study.answers[feature]) {
    case "no signal":
      return ["No answer.", "Ordinary training does not beat guessing, so it explains nothing."];
    case "unused":
      return [
        "No answer.",
        `${name} was not among the features used: it was constant, mostly missing, or removed by --keep.`,
      ];
    case "untested":
      return [
        "Not tested.",
        `Only the ${counted(study.top, nouns.feature)} of the first list can have a test of their own, and no equally good model did without ${name} in every split.`,
      ];
    case "avoided":
      return ["Yes.", avoidedBy(explorer, feature)];
    default:
      return tested(explorer, row as FeatureRow);
  }
}

function avoidedBy({ study, controls }: Explorer, feature: number): string {
  const name = study.features[feature];
  if (controls.every(({ without }) => without.includes(feature))) {
    return `${capital(controlsText(study))} put no weight on ${name} in any split.`;
  }
  const without = study.models.filter((model) => model.without.includes(feature));
  const model =
    without.find((each) => study.rivals.includes(each.name)) ??
    without.find(({ verdict }) => verdict === "equivalent") ??
    without[0];
  return `${model.name} puts no weight on ${name} in any split, and scores ${scoreText(study, model.score.estimate)} against ${scoreText(study, study.controls_score.estimate)} for ${controlsText(study)}.`;
}

function tested({ study, nouns }: Explorer, row: FeatureRow): Answer {
  const name = study.features[row.feature];
  const { estimate, low, high } = row.drop_cost;
  const dropped = `Dropping ${name} changes the score by ${gapText({ estimate: -estimate, low: -high, high: -low })}.`;
  const substitute =
    row.substitute === null
      ? ""
      : ` The usual substitute is ${study.features[row.substitute]}, in ${percent(row.substitute_share)} of the splits.`;
  const best = `Dropping ${name} changes the score by ${signed(-estimate)} points. For the best model without it, the change is ${gapText(row.gap)}.${substitute}`;
  const margin = marginText(study);
  if (row.answer === "spare") return ["Yes.", `${dropped} Any loss is less than ${margin}.`];
  if (row.answer === "replaceable") return ["Yes, with a substitute.", best];
  if (row.answer === "needed") {
    return [
      "None was found.",
      `${best} The loss is more than ${margin}, though a failed search does not prove that ${name} is needed.`,
    ];
  }
  return [`These ${nouns.row}s cannot say.`, `${best} It is not shown to be within ${margin}.`];
}
