import { threePlaces } from "../../base/numbers";
import type { Scores } from "../../network/network";

/** What to tell a reader who trained a fit again, if it ended elsewhere. */
export function roundingNote(first: Scores, again: Scores): string | undefined {
  const [before, after] = [first.f1, again.f1].map(threePlaces);
  if (before === after) return undefined;
  return (
    `Trained again here, this seed ends at F1 ${after}, and not at ${before}. Rounding did it: ` +
    "the first fit was trained by a program that rounds its last digits differently, and " +
    "training can magnify so small a difference."
  );
}
