/** From build/sitegen/pages/lab.py, which takes it from pywasm and course.yml. */
import { pageData } from "../../base/page";
import type { Runtime } from "../../python/protocol";

interface Config {
  python: Runtime;
  limits: Record<
    | "knots"
    | "neurons"
    | "fits"
    | "epochs"
    | "seed"
    | "drawnSeed"
    | "tableRows"
    | "fewestRows"
    | "rows"
    | "noise"
    | "minGap"
    | "maxGap"
    | "maxPush"
    | "smallestBend",
    number
  >;
  dataSeeds: { points: number; noise: number };
  adam: { rate: number; beta1: number; beta2: number };
  far: Record<
    | "push"
    | "leastPush"
    | "mostPush"
    | "mostReferences"
    | "probeSeed"
    | "probes"
    | "probeSets"
    | "scale",
    number
  >;
  epochs: number;
  goodScore: number;
  widths: number[];
  opening: { boundary: string; neurons: number[]; replicates: number };
  presets: { name: string; knots: [number, number][]; stored: string }[];
  shapes: {
    name: string;
    field: string;
    formula: string;
    hole: [left: number, right: number, bottom: number, top: number][];
  }[];
}

export const config = pageData<Config>();
export const { limits } = config;
