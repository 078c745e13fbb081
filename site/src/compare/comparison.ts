/** What pywasm/compare.py takes and gives. It decides the verdict, and pages only show it. */

export interface ComparisonRequest {
  a: [seed: number, score: number][]; // each seed at most once
  b: [seed: number, score: number][];
  names: [string, string]; // as they read inside a sentence: "8 neurons", "the original"
  good: number; // a fit with at least this score is good
  score?: string; // as it starts a sentence: "Test F1"
}

export interface Summary {
  name: string;
  seeds: number;
  mean: number;
  spread?: number | null; // the standard deviation, which one seed does not have
  good: number; // a share of the fits
}

export interface Comparison {
  a: Summary;
  b: Summary;
  good: number;
  chance: { estimate: number; low: number; high: number };
  interval: string; // the chance's, in words
  winner?: "a" | "b" | null;
  verdict: string;
  sentence: string;
}
