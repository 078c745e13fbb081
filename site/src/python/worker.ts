/** The page's handle on one worker: every question gets an answer or an error. */
import { type Remote, wrap } from "comlink";
import { announceUpdate } from "../base/page";
import type { WorkerApi } from "./main";
import { BUG, GONE, REFUSED } from "./protocol";

const SILENCE_SECONDS = 90; // a worker that is killed, or whose wasm fails to start, says nothing
const CRASHED = "A Python worker crashed, perhaps for lack of memory. Finished fits are kept.";
const BUGGY = "Python stopped at a bug in this site. The browser’s console has the details.";
const UPDATED = "The site was updated. Reload the page to go on.";

/** Call `heard` at each sign of life, to start the wait again. */
type Question<T> = (api: Remote<WorkerApi>, heard: () => void) => Promise<T>;

export class PythonWorker {
  busy = false;
  private readonly api: Remote<WorkerApi>;
  private readonly unanswered = new Set<() => void>();
  private dead = false;

  constructor(
    private readonly worker: Worker,
    private readonly onDeath: () => void,
  ) {
    this.api = wrap(this.worker);
    this.worker.addEventListener("error", (event) => {
      event.preventDefault();
      console.warn("A Python worker stopped.", event.message ?? "Its script did not load.");
      this.die();
    });
  }

  claim(): boolean {
    const free = !this.busy;
    this.busy = true;
    return free;
  }

  /** The worker's answer. An error that `explain` does not know ends the worker. */
  ask<T>(question: Question<T>, ifDead = CRASHED, seconds = SILENCE_SECONDS): Promise<T> {
    return new Promise((resolve, reject) => {
      const fail = () => reject(new Error(ifDead));
      if (this.dead) return fail();
      let timer = 0;
      const heard = () => {
        clearTimeout(timer);
        if (this.unanswered.has(fail)) timer = window.setTimeout(() => this.die(), seconds * 1000);
      };
      this.unanswered.add(fail);
      heard();
      question(this.api, heard)
        .then(resolve, (error) => {
          const explained = explain(error);
          if (explained) reject(explained);
          else this.die();
        })
        .finally(() => {
          clearTimeout(timer);
          this.unanswered.delete(fail);
        });
    });
  }

  die(): void {
    this.dead = true;
    this.worker.terminate();
    for (const fail of this.unanswered) fail();
    this.onDeath();
  }
}

/** A worker's error in words for the student. The details of an unexpected one go to the console. */
function explain(error: Error): Error | undefined {
  if (error?.name === REFUSED) return error;
  if (error?.name === GONE) return updated();
  console.error(error?.name === BUG ? error.message : error);
  return error?.name === BUG ? new Error(BUGGY) : undefined;
}

/** Show the page's offer to reload, and give the error that goes with it. */
export function updated(): Error {
  announceUpdate();
  return new Error(UPDATED);
}
