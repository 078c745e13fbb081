/** Two ready-made experiments: the seed hunt, and telling the seed's two jobs apart. */
import { computed } from "@preact/signals";
import { config, limits } from "./config";
import { type Fit, type Series, seriesOf, worstFirst } from "./fits";
import { plannedFits, type Request } from "./requests";
import { allOf, task } from "./run";
import type { Hunt, Split } from "./saved";
import { recipeOf } from "./settings";
import { data, finished, fits, scoresOn, select, settings, shelf, updateShelf } from "./store";
import { drawSeeds } from "./training";

export const BIG = Math.max(...config.widths);
export const BIG_TRIES = 3;
export const TRIES = 8;
export const TOLERANCE = 0.005;
export const SPLIT_TRIES = 10;

/** The last hunt on this data. */
export const hunt = computed(() => {
  if (!shelf.value?.hunt) return undefined;
  const { seed, big, rounds, winner, over } = shelf.value.hunt;
  const byKey = new Map(finished.value.map((fit) => [fit.key, fit]));
  return {
    seed,
    big: byKey.get(big ?? ""),
    rounds: rounds.map((round) => round.flatMap((key) => byKey.get(key) ?? [])),
    winner: byKey.get(winner ?? ""),
    over,
  };
});

/** Every choice is made on the validation points, so that the test scores stay honest. */
export function startHunt(seed = drawSeeds(1)[0]): Promise<void> {
  const [on, recipe] = [data.value, recipeOf(settings.value)];
  return task(async (train) => {
    let state: Hunt = { seed, rounds: [], over: false };
    const report = (changes: Partial<Hunt>) => {
      state = { ...state, ...changes };
      updateShelf(on, { hunt: state });
    };
    updateShelf(on, { hunt: state, fits: [...finished.value] });
    const attempts = (neurons: number, count: number) =>
      train({ widths: [neurons], seeds: seedsFrom(seed, count), recipe, held: null, far: null });

    const big = worstFirst(await attempts(BIG, BIG_TRIES), validationF1)[BIG_TRIES >> 1];
    report({ big: big.key });
    for (const neurons of config.widths.filter((width) => width < BIG)) {
      const round = await attempts(neurons, TRIES);
      const winner = worstFirst(round, validationF1).findLast((fit) => matches(fit, big));
      report({ rounds: [...state.rounds, round.map(({ key }) => key)], winner: winner?.key });
      if (winner) {
        select(winner);
        break;
      }
    }
    report({ over: true });
  });
}

export function validationF1(fit: Fit): number {
  return scoresOn(fit, "validation")?.f1 ?? Number.NaN;
}

export function matches(fit: Fit, big: Fit): boolean {
  return validationF1(fit) >= validationF1(big) - TOLERANCE;
}

/** The last seed whose two jobs were told apart on this data, with its two rows so far. */
export const split = computed((): (Split & { start?: Series; order?: Series }) | undefined => {
  if (!shelf.value?.split) return undefined;
  const [start, order] = splitRequests(shelf.value.split).map((request) => {
    const keys = new Set(plannedFits(request).map(({ key }) => key));
    return seriesOf(fits.value.filter(({ key }) => keys.has(key))).at(0);
  });
  return { ...shelf.value.split, start, order };
});

/** Keep one seed's start and vary the order of the rows; then keep its order and vary the start. */
export function startSplit(neurons: number, seed: number): Promise<void> {
  const split = { neurons, seed, recipe: recipeOf(settings.value) };
  updateShelf(data.value, { split, fits: [...finished.value] });
  return task((train) => allOf(splitRequests(split).map(train)));
}

function splitRequests({ neurons, seed, recipe }: Split): Request[] {
  const seeds = seedsFrom(seed + 1, SPLIT_TRIES);
  const shared = { widths: [neurons], seeds, recipe, heldSeed: seed, far: null };
  return [
    { ...shared, held: "start" },
    { ...shared, held: "order" },
  ];
}

/** An experiment's seeds follow from its own, so that running it again gives the same fits. */
function seedsFrom(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, step) => (first + step) % (limits.seed + 1));
}
