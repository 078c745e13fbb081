/** The one module that talks to the workers. Its errors carry messages fit for a student. */
import { signal } from "@preact/signals";
import { proxy } from "comlink";
import { siteUrl } from "../base/page";
import { plan } from "./plan";
import type { Dataset, Frame, Job, Parts, Runtime, Snapshot, Source } from "./protocol";
import { toJson } from "./protocol";
import { PythonWorker, updated } from "./worker";

const SLICE_SECONDS = 0.4;
const WATCHED_SLICE_SECONDS = 0.12; // a far fit trains alone, and its boundary is seen to move
const LONGEST_WAIT_SECONDS = 1.2; // between two drawings
const STALL_SECONDS = 30;
const STALLED = `Python could not be downloaded: the connection broke, or nothing arrived for ${STALL_SECONDS} seconds. Check your connection.`;
const NO_START = "Python could not start. Close other tabs, or try an up-to-date browser.";

export function defaultWorkers(): number {
  const phone = matchMedia("(pointer: coarse) and (max-width: 40rem)").matches;
  return phone ? 1 : Math.min(4, navigator.hardwareConcurrency || 1);
}

export class Pool {
  /** The share of the runtime that has arrived, the workers that are ready, and why none is. */
  readonly downloaded = signal(0);
  readonly ready = signal(0);
  readonly failure = signal("");

  private parts?: Parts;
  private readonly workers = new Set<PythonWorker>();
  private readonly waiting = new Set<() => void>();
  private starting = false;

  constructor(
    private readonly runtime: Runtime,
    readonly size = defaultWorkers(),
  ) {}

  /** Bring the pool up to size, one worker after another. It works with however many start.
   *
   * `early` is a worker that the page made before its scripts had loaded.
   */
  async start(early?: Worker): Promise<void> {
    if (this.starting) return;
    this.starting = true;
    this.failure.value = "";
    try {
      while (this.workers.size < this.size) {
        const thread = early ?? new Worker(siteUrl(this.runtime.worker), { type: "module" });
        const worker = new PythonWorker(thread, () => this.drop(worker));
        early = undefined;
        if (!this.parts) await this.download(worker);
        const handedOn = await worker.ask(async (api) => api.start(this.parts), NO_START);
        this.parts ??= handedOn;
        this.workers.add(worker);
        this.changed();
      }
    } catch (error) {
      // A worker whose script is missing does not say why it failed, so we ask the server.
      const script = await fetch(siteUrl(this.runtime.worker), {
        signal: AbortSignal.timeout(5000),
      }).catch(() => undefined);
      const cause = script?.status === 404 ? updated() : (error as Error);
      if (!this.workers.size) this.failure.value = cause.message;
    } finally {
      this.starting = false;
      this.changed();
    }
  }

  /** A busy worker will do for this: it answers between two slices. */
  async dataset(source: Source): Promise<Dataset> {
    const worker = await this.find(() => true);
    return worker.ask((api) => api.dataset(JSON.stringify(source)));
  }

  /** What a function of pywasm returns, as JSON has it. Name it as "module.function". */
  async call<Result>(name: string, args: object): Promise<Result> {
    const worker = await this.find(() => true);
    return JSON.parse(await worker.ask((api) => api.call(name, toJson(args))));
  }

  /** Train every network of a job. Now and then, `report` gets those that have moved on. */
  async train(
    source: Source,
    job: Job,
    report: (snapshots: Snapshot[]) => void,
    cancel: AbortSignal,
  ): Promise<void> {
    const text = JSON.stringify(source);
    const seconds = job.far ? WATCHED_SLICE_SECONDS : SLICE_SECONDS;
    const stacks = plan(job, this.size);
    // The page draws at most once a slice, however many workers there are. If they fill every core,
    // drawing takes their time, so it slows down once the early, fast changes are over.
    const coresFull = Math.min(stacks.length, this.size) >= navigator.hardwareConcurrency;
    const latest = new Map<Job, Snapshot[]>();
    let [timer, wait] = [0, seconds];
    function tell(): void {
      const snapshots = [...latest.values()].flat();
      latest.clear();
      clearTimeout(timer);
      timer = snapshots.length && window.setTimeout(tell, wait * 1000);
      if (coresFull) wait = Math.min(2 * wait, LONGEST_WAIT_SECONDS);
      if (snapshots.length && !cancel.aborted) report(snapshots);
    }

    const runs = stacks.map((stack) =>
      this.withJob(text, stack, cancel, async (worker) => {
        let slice: Promise<Snapshot[]> | false = worker.ask((api) => api.advance(0.03));
        while (slice) {
          const snapshots: Snapshot[] = await slice;
          const more = snapshots[0].epoch < job.epochs && !cancel.aborted;
          slice = more && worker.ask((api) => api.advance(seconds)); // before the page draws
          latest.set(stack, snapshots);
          if (!timer) tell();
        }
      }),
    );
    await Promise.allSettled(runs); // one stack's fault does not cost the others their fits
    tell();
    await Promise.all(runs);
  }

  /** Train one network, stopping at each of `epochs` to report its weights and its loss.
   *
   * If `report` returns a promise, training waits for it.
   */
  trace(
    source: Source,
    job: Job,
    epochs: number[],
    report: (frame: Frame) => unknown,
    cancel: AbortSignal,
  ): Promise<void> {
    return this.withJob(JSON.stringify(source), job, cancel, async (worker) => {
      for (const epoch of epochs) {
        const frame = await worker.ask((api) => api.trace(epoch));
        if (cancel.aborted) return;
        await report(frame);
      }
    });
  }

  /** A worker fetches the runtime, since the page is busy with its first drawing. */
  private async download(worker: PythonWorker): Promise<void> {
    try {
      await worker.ask(
        (api, heard) => {
          const onProgress = (share: number) => {
            heard();
            this.downloaded.value = Math.floor(100 * share) / 100;
          };
          return api.download(this.runtime, siteUrl(""), proxy(onProgress));
        },
        STALLED,
        STALL_SECONDS,
      );
    } catch (error) {
      worker.die();
      throw error;
    }
  }

  private async withJob(
    source: string,
    job: Job,
    cancel: AbortSignal,
    work: (worker: PythonWorker) => Promise<void>,
  ): Promise<void> {
    const worker = await this.find((candidate) => candidate.claim());
    try {
      if (cancel.aborted) return;
      await worker.ask((api) => api.begin(source, job));
      await work(worker);
    } finally {
      worker.busy = false;
      this.changed();
    }
  }

  /** The first worker that suits, as soon as there is one. Callers are served in turn. */
  private find(suits: (worker: PythonWorker) => boolean): Promise<PythonWorker> {
    if (!this.workers.size) void this.start();
    return new Promise((resolve, reject) => {
      const look = () => {
        const worker = [...this.workers].find(suits);
        if (worker) resolve(worker);
        else if (this.failure.peek()) reject(new Error(this.failure.peek()));
        else return;
        this.waiting.delete(look);
      };
      this.waiting.add(look);
      look();
    });
  }

  private drop(worker: PythonWorker): void {
    if (!this.workers.delete(worker)) return;
    void this.start();
    this.changed();
  }

  private changed(): void {
    this.ready.value = this.workers.size;
    for (const look of this.waiting) look();
  }
}
