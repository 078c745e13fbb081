/** Runs: queue fits, follow their progress, shelve them as they finish, and cancel. */
import { batch, computed, effect, signal } from "@preact/signals";
import { counted } from "../../base/numbers";
import { workOf } from "../../python/plan";
import { type Job, REFUSED, refusal } from "../../python/protocol";
import { limits } from "./config";
import { sourceOf } from "./data";
import { type Fit, fitKey, type Held, isFinished, makeFit, merged } from "./fits";
import { tooManyFits } from "./link";
import { DEFAULTS, type Recipe, recipeOf } from "./settings";
import {
  change,
  chosenKey,
  complain,
  currentKey,
  data,
  finished,
  fits,
  notice,
  pool,
  settings,
  shelf,
  shelve,
  undo,
  unfinished,
} from "./store";

export interface Request {
  widths: number[];
  seeds: number[];
  orderSeeds?: number[];
  recipe: Recipe;
  held?: Held;
}

/** Everything asked for since the lab was last at rest. */
interface Run {
  cancel: AbortController;
  tasks: number;
  progress: Map<string, { neurons: number; epochs: number; epoch: number }>; // by fit
  began?: number;
  seconds: number;
  outcome?: "done" | "cancelled" | "failed";
}

export const run = signal<Run | undefined>(undefined);
export const running = computed(() => Boolean(run.value && !run.value.outcome));

export const progress = computed(() => {
  const all = [...(run.value?.progress.values() ?? [])];
  const sum = (of: (fit: (typeof all)[number]) => number) => all.reduce((t, f) => t + of(f), 0);
  const seconds = run.value?.seconds ?? 0;
  const share = sum((f) => workOf(f.neurons) * f.epoch) / sum((f) => workOf(f.neurons) * f.epochs);
  return {
    total: all.length,
    done: sum((fit) => Number(fit.epoch === fit.epochs)),
    waiting: sum((fit) => Number(fit.epoch === 0)),
    share: share || 0,
    secondsAFit: seconds / sum((fit) => fit.epoch / fit.epochs),
    secondsLeft: (seconds * (1 - share)) / share,
  };
});

/** "Fit models". Live fits take the place of stored ones, and join any other live ones. */
export function fitModels(): Promise<void> {
  const { neurons, replicates, order, exercise } = settings.value;
  const typed = settings.value.seeds;
  const seeds = typed.length ? typed : drawSeeds(exercise ? 1 : replicates);
  const orderSeeds = order === null ? seeds : seeds.map(() => order);
  const recipe = recipeOf(settings.value);
  const request: Request = {
    widths: neurons,
    seeds,
    orderSeeds,
    recipe,
    held: order === null ? null : "order",
  };
  const keys = [...keysOf(request).keys()];
  if (keys.length === 1) chosenKey.value = keys[0];
  let tries = 0;
  return task((train) => train(tries++ ? stillToDo(request) : request));
}

/** After a fault: the request without the seeds whose fits have all finished. */
function stillToDo(request: Request): Request {
  const { seeds, orderSeeds = seeds } = request;
  const done = new Set(finished.value.filter(({ stored }) => !stored).map(({ key }) => key));
  const isLeft = (_: number, index: number) => {
    const keys = keysOf({ ...request, seeds: [seeds[index]], orderSeeds: [orderSeeds[index]] });
    return [...keys.keys()].some((key) => !done.has(key));
  };
  const left = { ...request, seeds: seeds.filter(isLeft), orderSeeds: orderSeeds.filter(isLeft) };
  return left.seeds.length ? left : request;
}

/** Train a stored fit in this browser, leaving the others on show. */
export function retrain(fit: Fit): Promise<void> {
  return trainOne(fit, fit.seed);
}

export function reseed(fit: Fit): Promise<void> {
  return trainOne(fit, drawSeeds(1)[0]);
}

function trainOne({ neurons, recipe }: Fit, seed: number): Promise<void> {
  const request = { widths: [neurons], seeds: [seed], recipe };
  const shown = [...finished.value];
  shelve(data.value, () => shown);
  if (settings.value.exercise) change({ seeds: [seed] });
  chosenKey.value = [...keysOf(request).keys()][0];
  return task((train) => train(request), true);
}

export function cancel(): void {
  if (!run.value || run.value.outcome) return;
  run.value.cancel.abort();
  batch(() => {
    update({ outcome: "cancelled" });
    unfinished.value = [];
  });
}

export function clear(): void {
  const [on, cleared] = [data.value, [...finished.value]];
  cancel();
  shelve(on, () => []);
  run.value = undefined;
  const restore = () => shelve(on, (since) => merged(cleared, since));
  notice.value = {
    text: `Cleared ${counted(cleared.length, "fit")}.`,
    action: { label: "Bring them back", run: restore },
  };
}

export function stopWhenDataChanges(): void {
  let last = currentKey.value;
  effect(() => {
    if (currentKey.value === last) return;
    last = currentKey.value;
    if (running.peek()) {
      const text = "The data changed, so training stopped. Finished fits stay with their own data.";
      notice.value = { text, action: { label: "Go back to it", run: undo } };
      run.peek()?.cancel.abort();
    }
    run.value = undefined;
    unfinished.value = [];
  });
}

/** Seeds that no fit here has used. */
export function drawSeeds(count: number): number[] {
  const used = new Set(fits.value.map(({ seed }) => seed));
  const seeds = new Set<number>();
  while (seeds.size < count) {
    const seed = 1 + Math.floor(Math.random() * limits.drawnSeed);
    if (!used.has(seed)) seeds.add(seed);
  }
  return [...seeds];
}

export function jobOf({ widths, seeds, orderSeeds = seeds, recipe }: Request): Job {
  const { epochs, rate, betas } = recipe;
  return { widths, seeds, orderSeeds, epochs, adam: { rate, beta1: betas[0], beta2: betas[1] } };
}

/** Resolves to the request's finished fits, in no set order. It throws once cancelled. */
export type Train = (request: Request) => Promise<Fit[]>;

/** Do some training as part of the current run, or of a new one. Faults become notices. */
export async function task(work: (train: Train) => Promise<unknown>, keepStored = false) {
  notice.value = undefined;
  if (!running.value) {
    run.value = { cancel: new AbortController(), tasks: 0, progress: new Map(), seconds: 0 };
  }
  const { signal: cancelled } = (run.value as Run).cancel;
  update({ tasks: (run.value as Run).tasks + 1 });
  let failed = false;
  try {
    await work((request) => train(request, cancelled, keepStored));
  } catch (error) {
    failed = true;
    const again = { label: "Try again", run: () => task(work, keepStored) };
    if (!cancelled.aborted) complain(error, (error as Error).name === REFUSED ? undefined : again);
  }
  if (cancelled.aborted) return;
  const tasks = (run.value as Run).tasks - 1;
  batch(() => {
    update({ tasks, outcome: tasks ? undefined : failed ? "failed" : "done" });
    if (!tasks) unfinished.value = [];
  });
}

async function train(request: Request, cancelled: AbortSignal, keepStored: boolean) {
  cancelled.throwIfAborted();
  const on = data.value;
  const { recipe, held = null } = request;
  const { progress } = run.value as Run;
  const wanted = keysOf(request);
  const kept = (shelf.value?.fits ?? []).filter((fit) => keepStored || !fit.stored);
  const others = new Set([...kept.map(({ key }) => key), ...progress.keys()]);
  const tooMany = tooManyFits(wanted.size, [...others].filter((key) => !wanted.has(key)).length);
  if (tooMany) throw refusal(tooMany);

  for (const [key, neurons] of wanted)
    progress.set(key, { neurons, epochs: recipe.epochs, epoch: 0 });
  update({});
  const results: Fit[] = [];
  await pool.dataset(sourceOf(on)); // until Python is here and accepts the data, change nothing
  cancelled.throwIfAborted();
  shelve(on, (old) => old.filter((fit) => keepStored || !fit.stored));
  update({ began: run.value?.began ?? performance.now() });

  await pool.train(
    sourceOf(on),
    jobOf(request),
    (snapshots) => {
      const fresh = snapshots.map((snapshot) => makeFit(snapshot, recipe, held));
      const sound = fresh.filter(({ weights }) => weights.every(Number.isFinite));
      const done = sound.filter(isFinished);
      const keys = new Set(fresh.map(({ key }) => key));
      results.push(...fresh.filter(isFinished));
      for (const { key, neurons, epoch } of fresh) {
        progress.set(key, { neurons, epochs: recipe.epochs, epoch });
      }
      batch(() => {
        const training = sound.filter((fit) => !isFinished(fit));
        const stays = (fit: Fit) => !keys.has(fit.key) || training.includes(fit);
        unfinished.value = merged(unfinished.value, training).filter(stays);
        if (done.length) shelve(on, (old) => merged(old, done));
        update({ seconds: (performance.now() - (run.value?.began ?? 0)) / 1000 });
      });
    },
    cancelled,
  );
  cancelled.throwIfAborted();

  const diverged = results.filter(hasDiverged).length;
  if (diverged) {
    throw refusal(
      `Training diverged in ${diverged} of ${counted(results.length, "fit")}: steps at a ` +
        `learning rate of ${recipe.rate} overshoot. Try ${DEFAULTS.rate} under “More settings”.`,
    );
  }
  return results;
}

/** Adam seldom overflows. A rate far too high more often blows the weights up or kills every neuron. */
function hasDiverged({ weights, scores, recipe }: Fit): boolean {
  const oneAnswer =
    !(scores.truePositives + scores.falsePositives) ||
    !(scores.trueNegatives + scores.falseNegatives);
  const tame = weights.every((weight) => Math.abs(weight) < 1e4);
  return !tame || (oneAnswer && recipe.rate >= 1);
}

/** Each fit's key, with its number of neurons. */
function keysOf({ widths, seeds, orderSeeds = seeds, recipe, held = null }: Request) {
  const entries = widths.flatMap((neurons) =>
    seeds.map((seed, index): [string, number] => [
      fitKey({ neurons, seed, orderSeed: orderSeeds[index] }, recipe, held),
      neurons,
    ]),
  );
  return new Map(entries);
}

function update(changes: Partial<Run>): void {
  if (run.value) run.value = { ...run.value, ...changes };
}
