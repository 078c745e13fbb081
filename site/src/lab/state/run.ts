/** Runs: queue fits, follow their progress, shelve them as they finish, and cancel. */
import { batch, computed, signal } from "@preact/signals";
import { counted } from "../../base/numbers";
import { workOf } from "../../python/plan";
import { REFUSED, refusal } from "../../python/protocol";
import { limits } from "./config";
import { dataKey, sourceOf } from "./data";
import { type Fit, isFinished, makeFit, merged } from "./fits";
import { tooManyFits } from "./link";
import { jobOf, plannedFits, type Request } from "./requests";
import type { Shelf } from "./saved";
import { DEFAULTS, type Recipe } from "./settings";
import {
  complain,
  data,
  finished,
  notice,
  pool,
  replacing,
  shelf,
  shelve,
  shelves,
  unfinished,
  withoutStored,
} from "./store";

/** Everything asked for since the lab was last at rest. */
interface Run {
  cancel: AbortController;
  tasks: number;
  progress: Map<string, { neurons: number; epochs: number; epoch: number }>; // by fit
  displaced?: Shelf; // the stored fits that were on show, which come back unless the run succeeds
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

/** Resolves to the request's finished fits, in no set order. It throws once cancelled. */
export type Train = (request: Request) => Promise<Fit[]>;

type Work = (train: Train, cancelled: AbortSignal) => Promise<unknown>;

/**
 * Do some training as part of the current run, or of a new one. Faults become notices. Its fits
 * take the place of stored ones, unless `keepStored` is set.
 */
export async function task(work: Work, keepStored = false, made = new Map<string, Fit>()) {
  notice.value = undefined;
  if (!running.value) {
    run.value = { cancel: new AbortController(), tasks: 0, progress: new Map(), seconds: 0 };
  }
  const { signal: cancelled } = (run.value as Run).cancel;
  update({ tasks: (run.value as Run).tasks + 1 });
  let failed = false;
  try {
    await work((request) => train(request, cancelled, keepStored, made), cancelled);
  } catch (error) {
    failed = true;
    const again = { label: "Try again", run: () => task(work, keepStored, made) };
    if (!cancelled.aborted) complain(error, (error as Error).name === REFUSED ? undefined : again);
  }
  if (cancelled.aborted) return;
  const tasks = (run.value as Run).tasks - 1;
  if (tasks) update({ tasks });
  else end(failed ? "failed" : "done");
}

/** Like Promise.all, but a fault in one leaves the others to finish first. */
export async function allOf(work: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(work);
  await Promise.all(work);
}

export function cancel(): void {
  if (!running.value) return;
  run.value?.cancel.abort();
  end("cancelled");
}

function end(outcome: Run["outcome"]): void {
  batch(() => {
    const { displaced } = run.value as Run;
    if (displaced && outcome !== "done" && shelves.value.has(dataKey(displaced.data))) {
      shelve(displaced.data, (own) => merged(displaced.fits, own).slice(-limits.fits));
    }
    update({ tasks: 0, outcome });
    unfinished.value = [];
    replacing.value = false;
  });
}

/** `made` holds the task's finished fits, so that a second try trains only the missing seeds. */
async function train(
  asked: Request,
  cancelled: AbortSignal,
  keepStored: boolean,
  made: Map<string, Fit>,
): Promise<Fit[]> {
  cancelled.throwIfAborted();
  const on = data.value;
  const isLeft = (seed: number) =>
    plannedFits({ ...asked, seeds: [seed] }).some(({ key }) => !made.has(key));
  const request = { ...asked, seeds: made.size ? asked.seeds.filter(isLeft) : asked.seeds };
  const { epochs } = request.recipe;
  const { progress } = run.value as Run;
  const wanted = new Map(plannedFits(request).map(({ key, neurons }) => [key, neurons]));
  const kept = (fits: Fit[]) => (keepStored ? fits : withoutStored(fits));
  const others = new Set([
    ...kept(shelf.value?.fits ?? []).map(({ key }) => key),
    ...progress.keys(),
  ]);
  const tooMany = tooManyFits(wanted.size, [...others].filter((key) => !wanted.has(key)).length);
  if (tooMany) throw refusal(tooMany);

  for (const [key, neurons] of wanted) progress.set(key, { neurons, epochs, epoch: 0 });
  update({});
  const job = jobOf(request, finished.value);
  await pool.dataset(sourceOf(on)); // until Python is here and accepts the data, change nothing
  cancelled.throwIfAborted();
  batch(() => {
    const stored = finished.value.filter(({ origin }) => origin === "stored");
    if (stored.length && !keepStored) update({ displaced: { data: on, fits: stored } });
    replacing.value ||= !keepStored;
    update({ began: run.value?.began ?? performance.now() });
  });

  await pool.train(
    sourceOf(on),
    job,
    (snapshots) => {
      const fresh = snapshots.map((snapshot) => makeFit(snapshot, request));
      const sound = fresh.filter(({ weights }) => weights.every(Number.isFinite));
      const done = sound.filter(isFinished);
      const keys = new Set(fresh.map(({ key }) => key));
      for (const fit of fresh) {
        progress.set(fit.key, { neurons: fit.neurons, epochs, epoch: fit.epoch });
        if (isFinished(fit)) made.set(fit.key, fit);
      }
      batch(() => {
        const training = new Set(sound.filter((fit) => !isFinished(fit)));
        const stays = (fit: Fit) => !keys.has(fit.key) || training.has(fit);
        unfinished.value = merged(unfinished.value, [...training]).filter(stays);
        if (done.length) shelve(on, (old) => merged(kept(old), done));
        update({ seconds: (performance.now() - (run.value?.began ?? 0)) / 1000 });
      });
    },
    cancelled,
  );
  cancelled.throwIfAborted();

  const results = plannedFits(asked).flatMap(({ key }) => made.get(key) ?? []);
  const diverged = results.filter(hasDiverged).length;
  if (diverged) {
    const count = `${diverged} of ${counted(results.length, "fit")}`;
    throw refusal(
      `Training diverged in ${count}: ${causeOf(request.recipe)} under “More settings”.`,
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

/** It blames only the settings that differ from the usual ones. */
function causeOf({ rate, betas }: Recipe): string {
  const suspects = [
    rate > DEFAULTS.rate && [`a learning rate of ${rate}`, `a rate of ${DEFAULTS.rate}`],
    String(betas) !== String(DEFAULTS.betas) && [`betas of ${betas}`, `betas of ${DEFAULTS.betas}`],
  ].filter((suspect) => suspect !== false);
  if (!suspects.length) return "the weights grew without bound. Try a lower learning rate";
  const [now, usual] = [0, 1].map((side) => suspects.map((both) => both[side]).join(" and "));
  return `steps with ${now} overshoot. Try ${usual}`;
}

function update(changes: Partial<Run>): void {
  if (run.value) run.value = { ...run.value, ...changes };
}
