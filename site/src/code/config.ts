/** What build/sitegen/code/config.py gives the code page and its figures. */
import type { Knot } from "../figures/square";
import type { Runtime } from "../python/protocol";

export type NumberSetting = "neurons" | "epochs" | "rows" | "noise" | "seeds";

export interface Settings extends Record<NumberSetting, number> {
  knots: Knot[];
  shape?: string; // takes the place of the knots
  gap?: [number, number];
}

export interface Config {
  parts: Runtime["parts"];
  limits: Record<NumberSetting | "knots", [least: number, most: number]>;
  dataSeeds: { points: number; noise: number };
  boundaries: { name: string; knots: Knot[] }[];
  shapes: { name: string; formula: string; hole: number[][] }[];
  good: number; // a fit with at least this F1 is good
  settings: Settings;
}

/** Something to open in the editor. */
export interface Doc {
  id: string; // edits are saved under it
  title: string;
  about: string;
  code: string;
  unchanged: string; // lines that differ from this are marked
  exercise?: Exercise;
}

export interface Exercise {
  name: string; // of its check, in pywasm/editor/checks.py
  hint: string;
  answer: string | null;
  trains: boolean;
  target: number | null; // the share of fits that must be good
  settings: Settings; // the reader cannot change these
}
