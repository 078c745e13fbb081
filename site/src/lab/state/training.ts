/** What the buttons and the link ask to be trained. */
import { effect, untracked } from "@preact/signals";
import { counted } from "../../base/numbers";
import { score } from "../../network/network";
import { refusal } from "../../python/protocol";
import { limits } from "./config";
import { dataName, presetOf } from "./data";
import { type Fit, isOwn, makeFit, merged } from "./fits";
import { storedFits, testPoints } from "./loading";
import { farRequest, plannedFits, type Request, requestFor, requestOf } from "./requests";
import { allOf, cancel, run, running, task } from "./run";
import type { Settings } from "./settings";
import {
  addShelves,
  change,
  changeData,
  chosenKey,
  currentKey,
  data,
  finished,
  fits,
  notice,
  oneAtATime,
  settings,
  shelf,
  shelve,
  shelves,
  updateShelf,
} from "./store";

export { cancel, running };

const MOST_SCATTERED_SEEDS = 100;

let pressed: { settings: Settings; cancel?: AbortController } | undefined;

/** "Fit models". Live fits take the place of stored ones, and join any other live ones. */
export async function fitModels(): Promise<void> {
  const isRepeat = pressed?.settings === settings.value && pressed.cancel === run.value?.cancel;
  if (running.value && isRepeat) return;
  const request = requestOf(settings.value, nextSeeds());
  chooseIfAlone(request);
  const done = task((train) => train(request));
  pressed = { settings: settings.value, cancel: run.value?.cancel };
  await done;
}

/** The typed seeds, or else new ones. */
export function nextSeeds(): number[] {
  const { seeds, replicates } = settings.value;
  return seeds.length ? seeds : drawSeeds(oneAtATime.value ? 1 : replicates);
}

/** "Find a different fit": one more far fit, pushed from the finished fits on show. */
export async function findDifferentFit(): Promise<void> {
  if (running.value) return;
  if (!finished.value.length) {
    await fitModels();
    if (run.value?.outcome !== "done") return;
  }
  await trainBeside(farRequest(finished.value, settings.value.push));
}

/** Train a stored or linked fit in this browser, leaving the others on show. */
export function retrain(fit: Fit): Promise<void> {
  const epochs = fit.recipe.epochs || settings.value.epochs;
  return trainBeside({ ...requestFor(fit), recipe: { ...fit.recipe, epochs } });
}

export function reseed({ neurons, recipe, far }: Fit): Promise<void> {
  const seeds = drawSeeds(1);
  const epochs = recipe.epochs || settings.value.epochs;
  if (settings.value.exercise) change({ seeds });
  return trainBeside({ widths: [neurons], seeds, recipe: { ...recipe, epochs }, held: null, far });
}

function trainBeside(request: Request): Promise<void> {
  const shown = [...finished.value];
  shelve(data.value, () => shown);
  chooseIfAlone(request);
  return task((train) => train(request), true);
}

/** Show exactly these fits, in this order: take those that are stored or given, and train the rest. */
export function obtain(requests: Request[]): Promise<void> {
  const on = data.value;
  shelve(on, (old) => old); // so that no other stored fit stands in
  if (requests.length === 1 || requests.at(-1)?.far) chooseIfAlone(requests[requests.length - 1]);

  return task(async (train, cancelled) => {
    async function get(request: Request): Promise<unknown> {
      if (!request.origin || request.origin === "own") return train(request);
      const found = request.weights ? await givenFits(request) : await storedFits(request);
      cancelled.throwIfAborted();
      if (!found) return train(request); // the site has been published again with other seeds
      return shelve(on, (old) => merged(old, found));
    }
    await allOf(requests.filter(({ far }) => !far).map(get));
    for (const request of requests.filter(({ far }) => far)) await train(request);
  }, true);
}

async function givenFits(request: Request): Promise<Fit[]> {
  const test = await testPoints();
  return plannedFits(request).map(({ weights, ...fit }) => {
    if (!weights) throw refusal("The link has no weights for one of its seeds.");
    const snapshot = { ...fit, epoch: fit.recipe.epochs, weights, scores: score(weights, test) };
    return makeFit(snapshot, request, "link");
  });
}

function chooseIfAlone(request: Request): void {
  const [first, second] = plannedFits(request);
  if (!second) chosenKey.value = first.key;
}

/** Clearing only takes fits out of this tab's view. They stay under "Earlier work". */
export function clear(): void {
  cancel();
  const [on, cleared] = [data.value, [...finished.value]];
  const whole = { ...shelf.value, data: on, fits: cleared };
  updateShelf(on, { fits: [], hunt: undefined, split: undefined });
  run.value = undefined;
  notice.value = {
    text: `Cleared ${counted(cleared.length, "fit")}.`,
    action: { label: "Bring them back", run: () => addShelves([whole]) },
  };
}

/** A change of data stops training. Whenever it hides fits, say so and offer them back. */
export function followTheData(): void {
  let last = { key: currentKey.value, data: data.value, shown: 0 };
  effect(() => {
    const left = last;
    last = { key: currentKey.value, data: data.value, shown: finished.value.length };
    if (last.key === left.key) return;
    untracked(() => {
      const stopped = running.value;
      cancel();
      run.value = undefined;
      if (notice.value?.about === last.key) notice.value = undefined;
      // Precomputed fits are no loss to someone who has only chosen other data from the list.
      const isDrawn = !presetOf(last.data) && !last.data.shape && !last.data.table;
      const own = shelves.value.get(left.key)?.fits.some(isOwn);
      if (!(stopped || own || (left.shown && isDrawn && !notice.value))) return;
      const kept = `The ${counted(left.shown, "fit")} on ${dataName(left.data)}`;
      notice.value = {
        text: stopped
          ? "The data changed, so training stopped. Finished fits stay with their own data."
          : `The data changed. ${kept} ${left.shown > 1 ? "are" : "is"} hidden, but not lost.`,
        action: { label: "Go back to it", run: () => changeData(left.data) },
        about: left.key,
      };
    });
  });
}

/** Seeds that no fit here has used. Very many are drawn as a run, which keeps the address short. */
export function drawSeeds(count: number): number[] {
  const used = new Set(fits.value.map(({ seed }) => seed));
  const seeds = new Set<number>();
  const draw = () => 1 + Math.floor(Math.random() * limits.drawnSeed);
  for (let seed = draw(); seeds.size < count;) {
    if (!used.has(seed)) seeds.add(seed);
    seed = count > MOST_SCATTERED_SEEDS ? (seed % limits.drawnSeed) + 1 : draw();
  }
  return [...seeds].sort((a, b) => a - b);
}
