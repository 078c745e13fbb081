/** The stored answer to "Does an equally good model do without this feature?", in words. */
import { counted, percent } from "../../base/numbers";
import type { Explorer } from "../explorer";
import { type FeatureRow, hasShortLists, type Model, naming } from "../study";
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
  return `${kind}It is ${hasShortLists(study) ? "on the list" : `in the top ${study.top}`} in ${times(feature)} of ${counted(fits, "ordinary fit")}.`;
}

export function answer(explorer: Explorer, feature: number): Answer {
  const { study, nouns } = explorer;
  const name = study.features[feature];
  const row = study.feature_rows.find((each) => each.feature === feature);
  switch (study.answers[feature]) {
    case "no signal":
      return ["No answer.", `${capital(controlsText(study))} did not clearly beat guessing.`];
    case "unused":
      return [
        "No answer.",
        `${name} was not among the features used: it was constant or mostly missing${study.settings.keep ? ", or --keep removed it" : ""}.`,
      ];
    case "untested":
      return [
        "Not tested.",
        study.feature_rows.length
          ? `${name} is not one of the ${counted(study.feature_rows.length, nouns.feature)} that were left out one at a time.`
          : `No equivalent model did without ${name} in every split.`,
      ];
    case "avoided":
      return ["Yes.", avoidedBy(explorer, feature)];
    default:
      return tested(explorer, row as FeatureRow);
  }
}

function avoidedBy({ study, controls }: Explorer, feature: number): string {
  const name = study.features[feature];
  const lacks = ({ without }: Model) => without.includes(feature);
  if (controls.every(lacks)) {
    return `${capital(controlsText(study))} gave ${name} no weight in any split.`;
  }
  const equivalent = study.models.filter(({ verdict }) => verdict === "equivalent");
  const rivals = equivalent.filter((model) => study.rivals.includes(model.name));
  // A rival short list does without the best list, though that differs from split to split.
  const model = rivals.find(lacks) ?? equivalent.find(lacks) ?? rivals[0];
  const how = lacks(model)
    ? `gives ${name} no weight in any split`
    : "shares nothing with the best list";
  return `${model.name} ${how}, and scores ${scoreText(study, model.score.estimate)} against ${scoreText(study, study.controls_score.estimate)} for ${controlsText(study)}.`;
}

function tested({ study, nouns }: Explorer, row: FeatureRow): Answer {
  const [name, margin] = [study.features[row.feature], marginText(study)];
  const { estimate, low, high } = row.drop_cost;
  const change = { estimate: -estimate, low: -high, high: -low };
  const best = `The best model without ${name} differs from ${controlsText(study)} by ${gapText(study, row.gap)}.`;
  if (row.answer === "spare") {
    return [
      "Yes.",
      `Simply leaving ${name} out changes the score by ${gapText(study, change)}. Any loss is less than ${margin}.`,
    ];
  }
  if (row.answer === "replaceable" && row.substitute !== null) {
    const [substitute, share] = [study.features[row.substitute], percent(row.substitute_share)];
    const retrained = hasShortLists(study)
      ? ""
      : ", and the model was retrained if that fell short";
    return [
      "Yes, with a substitute.",
      `In ${share} of the splits, ${substitute} was put in its place${retrained}. ${best}`,
    ];
  }
  if (row.answer === "replaceable") return ["Yes.", best];
  if (row.answer === "needed") {
    return [
      "None was found.",
      `${best} That is worse by more than ${margin}, though another search might do better.`,
    ];
  }
  return [
    `These ${nouns.row}s cannot say.`,
    `${best} The loss may be more or less than ${margin}.`,
  ];
}
