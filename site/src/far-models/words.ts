/** Models, scores and intervals as the figures write them. */
import {
  brief,
  counted,
  fixed,
  percent,
  points,
  signed,
  threePlaces,
  whole,
} from "../base/numbers";
import { hasShortLists, type Interval, type Model, type Study } from "./study";

/** What this study's columns, rows and labels are called. Each takes an s in the plural. */
export interface Nouns {
  feature: string;
  row: string;
  label: string;
}

type Ends = Pick<Interval, "low" | "high">;

/** The heading over models like this one, and how it was made. */
export function family(study: Study, { role, penalty }: Model): { group: string; how: string } {
  if (role === "control") {
    if (study.settings.signature.length) return { group: "Your signature", how: "your own list" };
    if (hasShortLists(study)) return { group: "Control", how: "the best list" };
    return { group: "Controls", how: "ordinary training" };
  }
  if (role === "far") {
    const verb = penalty ? (penalty === "hinge" ? "pushed down" : "pushed off") : "fitted without";
    return { group: "Far models", how: `${verb} the earlier lists` };
  }
  if (role === "twin") return { group: "Twins", how: "trained with the earlier lists deleted" };
  if (role === "named") return { group: "Your ban", how: "trained without the names you gave" };
  return penalty === "printed"
    ? { group: "The formula as printed", how: "trained with the formula as printed" }
    : { group: "The paper’s penalty", how: "pushed by the paper’s rank penalty" };
}

/** These models under their headings, in order. */
export function families(study: Study, models = study.models): [string, Model[]][] {
  const groupOf = (model: Model) => family(study, model).group;
  return [...new Set(models.map(groupOf))].map((group) => [
    group,
    models.filter((model) => groupOf(model) === group),
  ]);
}

export function scoreName({ settings }: Study): string {
  return { accuracy: "accuracy", balanced: "balanced accuracy", auc: "AUC" }[settings.score];
}

export function scoreText({ settings }: Study, score: number): string {
  return settings.score === "auc" ? threePlaces(score) : percent(score, 1);
}

export function scoreRange(study: Study, { low, high }: Ends): string {
  return `${scoreText(study, low)} to ${scoreText(study, high)}`;
}

export function scoreTick({ settings }: Study, score: number): string {
  return settings.score === "auc" ? fixed(score, 2) : `${points(score)}%`;
}

/** A difference of scores, with its sign: in points, unless the score is AUC. */
export function gapValue({ settings }: Study, gap: number): string {
  if (settings.score !== "auc") return signed(gap);
  return Number(threePlaces(gap)) > 0 ? `+${threePlaces(gap)}` : threePlaces(gap);
}

export function gapTick({ settings }: Study, gap: number): string {
  return settings.score === "auc" ? brief(gap) : points(gap);
}

export function gapUnit({ settings }: Study): string {
  return settings.score === "auc" ? "AUC" : "points";
}

export function gapRange(study: Study, ends: Ends): string {
  return `${gapValue(study, ends.low)} to ${gapValue(study, ends.high)}`;
}

/** "−1.5 points (−3.0 to +0.1)" */
export function gapText(study: Study, gap: Interval): string {
  return `${gapValue(study, gap.estimate)} ${gapUnit(study)} (${gapRange(study, gap)})`;
}

export function marginText(study: Study): string {
  const size = gapTick(study, study.settings.margin);
  return `${size} ${size === "1" ? "point" : gapUnit(study)}`;
}

/** What the other models are measured against. */
export function controlsText(study: Study): string {
  if (study.settings.signature.length) return "your signature";
  if (hasShortLists(study)) return "the best list";
  return study.models[1]?.role === "control" ? "the controls" : "the control";
}

export function splitsText({ settings: { folds, repeats } }: Study): string {
  return counted(folds * repeats, "split");
}

export function rankText(rank: number): string {
  return Number.isFinite(rank) ? `rank ${whole(rank)}` : "no weight";
}

export function capital(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}
