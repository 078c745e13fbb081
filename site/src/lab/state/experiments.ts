/** Two ready-made experiments: the seed hunt, and telling the seed's two jobs apart. */
import { signal } from "@preact/signals";
import { score } from "../../network/network";
import { config } from "./config";
import { sourceOf } from "./data";
import type { Fit } from "./fits";
import { recipeOf } from "./settings";
import { currentKey, data, pool, select, settings } from "./store";
import { drawSeeds, task } from "./training";

export const BIG = Math.max(...config.widths);
export const BIG_TRIES = 3;
export const TRIES = 8;
export const TOLERANCE = 0.005;
export const SPLIT_TRIES = 10;

export interface Attempt {
  fit: Fit;
  validationF1: number;
}

export interface Hunt {
  key: string; // of its data
  big?: Attempt;
  rounds: Attempt[][];
  winner?: Attempt;
  over: boolean;
}

export const hunt = signal<Hunt | undefined>(undefined);

/** Every choice is made on the validation points, so that the test scores stay honest. */
export function startHunt(): Promise<void> {
  const recipe = recipeOf(settings.value);
  return task(async (train) => {
    let state: Hunt = { key: currentKey.value, rounds: [], over: false };
    const report = (changes: Partial<Hunt>) => {
      state = { ...state, ...changes };
      hunt.value = state;
    };
    report({});
    const { validation } = await pool.dataset(sourceOf(data.value));

    async function attempts(neurons: number, count: number): Promise<Attempt[]> {
      const fits = await train({ widths: [neurons], seeds: drawSeeds(count), recipe });
      return fits.map((fit) => ({ fit, validationF1: score(fit.weights, validation).f1 }));
    }

    const big = bestFirst(await attempts(BIG, BIG_TRIES))[BIG_TRIES >> 1];
    report({ big });
    for (const neurons of config.widths.filter((width) => width < BIG)) {
      const round = await attempts(neurons, TRIES);
      const winner = bestFirst(round).find((attempt) => matches(attempt, big));
      report({ rounds: [...state.rounds, round], winner });
      if (winner) {
        select(winner.fit);
        break;
      }
    }
    report({ over: true });
  });
}

export function matches(attempt: Attempt, big: Attempt): boolean {
  return attempt.validationF1 >= big.validationF1 - TOLERANCE;
}

/** Keep one seed's start and vary the order of the rows; then keep its order and vary the start. */
export function startSplit(neurons: number, seed: number): Promise<void> {
  const shared = { widths: [neurons], recipe: recipeOf(settings.value) };
  const others = drawSeeds(SPLIT_TRIES);
  const same = others.map(() => seed);
  return task(async (train) => {
    const both = [
      train({ ...shared, seeds: same, orderSeeds: others, held: "start" }),
      train({ ...shared, seeds: others, orderSeeds: same, held: "order" }),
    ];
    await Promise.allSettled(both);
    await Promise.all(both);
  });
}

function bestFirst(attempts: Attempt[]): Attempt[] {
  return attempts.toSorted((a, b) => b.validationF1 - a.validationF1);
}
