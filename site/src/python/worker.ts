/** The page's handle on one worker: every question gets an answer or an error. */
import { type Remote, wrap } from "comlink";
import type { WorkerApi } from "./main";
import { REFUSED } from "./protocol";

const SILENCE_SECONDS = 90; // a worker that is killed, or whose wasm fails to start, says nothing
const CRASHED = "A Python worker crashed, perhaps for lack of memory. Finished fits are kept.";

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
      this.die();
    });
  }

  claim(): boolean {
    const free = !this.busy;
    this.busy = true;
    return free;
  }

  /** The worker's answer. Anything but a refusal of the input ends the worker. */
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
        .then(resolve, (error) => (error?.name === REFUSED ? reject(error) : this.die()))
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
