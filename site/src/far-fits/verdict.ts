/** What a far fit has shown, in words that follow from the numbers beside them. */
import { percent } from "../base/numbers";
import { disagreement, leastDisagreement, meanDisagreement } from "../network/disagreement";
import type { Weights } from "../network/network";

export interface Scored {
  weights: Weights;
  accuracy: number; // on the test points
}

/** Drawn data either has a hole or covers the square. Of a student's table we know neither. */
export type Coverage = "hole" | "whole" | "unknown";

const TIE = 0.01; // accuracies this close count as the same
const LITTLE = 0.05; // of the square

export function accuracySpan(accuracies: number[]): string {
  const ends = [Math.min(...accuracies), Math.max(...accuracies)].map((end) => percent(end, 1));
  return [...new Set(ends)].join(" to ");
}

/** On the last of the far fits. */
export function verdict(
  farFits: readonly Scored[],
  ordinary: readonly Scored[],
  coverage: Coverage,
) {
  const far = farFits[farFits.length - 1];
  const seeds = ordinary.map(({ weights }) => weights);
  const apart = meanDisagreement([far.weights], seeds) ?? 0;
  const usual = meanDisagreement(seeds, seeds);
  const accuracies = ordinary.map(({ accuracy }) => accuracy).sort((a, b) => a - b);
  const middle = (accuracies.length - 1) / 2;
  const median = (accuracies[Math.floor(middle)] + accuracies[Math.ceil(middle)]) / 2;
  const cost = Math.round((median - far.accuracy) * 1e6) / 1e6;
  const nearest = leastDisagreement(far.weights, seeds) ?? 0;
  const differs = nearest >= LITTLE && apart >= 1.5 * (usual ?? 0);

  const other = seeds.length > 1 ? "the median seed" : "the ordinary fit";
  const [own, theirs] = [percent(far.accuracy, 1), percent(median, 1)];
  const facts = [
    `Far fit ${farFits.length} scores ${own}, ${own === theirs ? `as does ${other}` : `and ${other} ${theirs}`}.`,
    `It disagrees with ${seeds.length > 1 ? "the seeds" : "that fit"} on ${percent(apart)} of the square.`,
    usual === undefined ? "" : `Two seeds disagree on ${percent(usual)}.`,
  ].join(" ");
  const say = (headline: string, reason = "") => ({ headline, facts, reason });

  if (cost > TIE) {
    if (coverage === "whole") {
      return say(
        "It differs only by being worse.",
        "This data has no hole, so wherever the far fit leaves a right answer it makes a mistake.",
      );
    }
    return say("This one is less accurate.", "A gentler push may cost less.");
  }
  const level = cost < -TIE ? "More accurate" : "Just as accurate";
  if (!differs) {
    return say(
      `${level}, but not very different.`,
      coverage === "whole"
        ? "This data has no hole, so a fit can differ from a good one only by being worse."
        : "Try again, or push harder.",
    );
  }
  const twin = farFits.findIndex(({ weights }) => disagreement(weights, far.weights) < LITTLE);
  if (twin < farFits.length - 1) return say(`${level}, but much like far fit ${twin + 1}.`);
  return say(
    `${level}, and different.`,
    coverage === "whole"
      ? "This data has no hole, so the fits differ in where they make their mistakes."
      : cost < -TIE
        ? ""
        : "The test points cannot tell which is right.",
  );
}
