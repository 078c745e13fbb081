/** Does an equally good model do without this feature? It claims no more than the verdicts do. */

import { counted, whole } from "../../base/numbers";
import type { Explorer } from "../explorer";
import { type Model, rankIn } from "../study";
import { percent, points } from "../words";

export function standing({ study, controls }: Explorer, feature: number): string {
  const ranks = controls.map((model) => rankIn(model, feature));
  const [best, worst] = [Math.min(...ranks), Math.max(...ranks)];
  if (!Number.isFinite(best)) return "No control puts any weight on it.";
  const times = ranks.filter((rank) => rank <= study.top).length;
  const last = Math.min(worst, study.features.length);
  const span = best === last ? `rank ${whole(best)}` : `ranks ${whole(best)} to ${whole(last)}`;
  return `It is in the top ${study.top} of ${times} of ${counted(controls.length, "control")}, at ${span}.`;
}

export function answer({ study, nouns }: Explorer, feature: number): [short: string, why: string] {
  if (!study.has_signal) {
    return ["No answer.", "The controls do not beat guessing, so their ranks explain nothing."];
  }
  const name = study.features[feature];
  const scores = (model: Model) =>
    `scores ${percent(model.accuracy.estimate)}, against the controls’ ${percent(study.controls_accuracy.estimate)}`;
  const without = study.models.filter((model) => model.without.includes(feature));
  const equal = without.find(({ verdict }) => verdict === "equivalent");
  if (equal) {
    return [
      "Yes.",
      `${equal.name} puts no weight on ${name} and is equivalent: it ${scores(equal)}.`,
    ];
  }
  // Each fold has its own controls, so a feature may be old in some folds and not in others.
  const partly = study.models.find(
    (model) =>
      model.method !== "control" &&
      model.verdict === "equivalent" &&
      model.let_go &&
      model.old.includes(feature),
  );
  if (partly) {
    const how = Number.isFinite(rankIn(partly, feature))
      ? `has let go of ${name} in the fold drawn here, though some weight is left on it`
      : `puts no weight on ${name} in the fold drawn here, though it does in another`;
    return ["In part.", `${partly.name} is equivalent, and ${how}.`];
  }
  const [best] = without.toSorted((a, b) => b.accuracy.estimate - a.accuracy.estimate);
  if (!best) return ["Not tested.", `No model here was made to do without ${name} in every fold.`];
  const others = best.old.filter((old) => old !== feature).length;
  const also = others ? ` It also avoids ${counted(others, `other ${nouns.feature}`)}.` : "";
  const judged =
    best.verdict === "worse"
      ? `That is worse by more than ${points(study.settings.margin)} points.`
      : "Its verdict is inconclusive.";
  return [
    "Not shown.",
    `The best model without ${name} is ${best.name}, which ${scores(best)}. ${judged}${also} This does not prove that ${name} is needed.`,
  ];
}
