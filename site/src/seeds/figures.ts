/** The figures that build/sitegen/figures/seeds.py declares. */
import { pickable } from "./claims/boundaries";
import { MatchOn } from "./claims/Match";
import { SpreadOn } from "./claims/Spread";
import { TriesOn } from "./claims/Tries";

export { Longer } from "./advice/Longer";
export { Noisy } from "./advice/Noisy";
export { Comparison } from "./reporting/Comparison";
export { Contest as BestOf, Contest as OneRun } from "./reporting/Contest";

export const Spread = pickable(SpreadOn);
export const Match = pickable(MatchOn);
export const Tries = pickable(TriesOn);
