/** The sandboxes of one page, and the queue of calls that they share. */
import { signal } from "@preact/signals";
import * as v from "valibot";
import { siteUrl } from "../../base/page";
import { downloadRuntime } from "../../python/download";
import { defaultWorkers } from "../../python/pool";
import { GONE, type Parts } from "../../python/protocol";
import { updated } from "../../python/worker";
import type { Config } from "../config";
import { type Call, Fault, RESULTS, type Result } from "./protocol";
import { Sandbox } from "./sandbox";

const GRACE_SECONDS = 1; // most fits end this soon after Stop, which saves starting Python again
const STALL_SECONDS = 30;
const START_SECONDS = 90;
const STALLED = `Python could not be downloaded: nothing arrived for ${STALL_SECONDS} seconds. Check your connection.`;
const NO_START = "Python could not start. Close other tabs, or try an up-to-date browser.";
const CRASHED = "Python crashed, perhaps for lack of memory or from too deep a recursion.";

/** What Python had to say against the student's code or settings. */
export class PythonFault extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

interface Task {
  request: string;
  cancel: AbortSignal;
  show?: (text: string) => void;
  resolve: (reply: string) => void;
  reject: (error: unknown) => void;
}

export class SandboxPool {
  /** The share of the runtime that has arrived, the workers that are ready, and why none is. */
  readonly downloaded = signal(0);
  readonly ready = signal(0);
  readonly failure = signal("");

  private parts?: Parts;
  private readonly idle: Sandbox[] = [];
  private queue: Task[] = [];
  private starting = false;

  constructor(
    private readonly runtime: Config["parts"],
    private readonly size = defaultWorkers(),
  ) {}

  /** Bring the pool up to size, one worker after another. It works with however many start. */
  async start(): Promise<void> {
    if (this.starting) return;
    this.starting = true;
    this.failure.value = "";
    try {
      this.parts ??= await this.download();
      while (this.ready.value < this.size) {
        this.idle.push(await startSandbox(this.parts));
        this.ready.value++;
        this.next();
      }
    } catch (error) {
      if (this.ready.value) return;
      this.failure.value = (error as Error).message;
      for (const task of this.queue.splice(0)) task.reject(error);
    } finally {
      this.starting = false;
    }
  }

  /** Calls are served in turn. `cancel` rejects at once, and ends a worker that does not stop. */
  async call<Name extends Call>(
    call: Name,
    given: object,
    cancel: AbortSignal,
    show?: (text: string) => void,
  ): Promise<Result<Name>> {
    cancel.throwIfAborted();
    const reply = await new Promise<string>((resolve, reject) => {
      cancel.addEventListener("abort", () => reject(cancel.reason));
      this.queue.push({
        request: JSON.stringify({ call, ...given }),
        cancel,
        show,
        resolve,
        reject,
      });
      if (!this.ready.value) void this.start();
      this.next();
    });
    const { result, fault } = JSON.parse(reply);
    if (fault) throw new PythonFault(v.parse(Fault, fault));
    return v.parse(RESULTS[call], result);
  }

  private next(): void {
    this.queue = this.queue.filter((task) => !task.cancel.aborted);
    const count = Math.min(this.queue.length, this.idle.length);
    const tasks = this.queue.splice(0, count);
    for (const [place, sandbox] of this.idle.splice(0, count).entries()) {
      void this.serve(sandbox, tasks[place]);
    }
  }

  private async serve(sandbox: Sandbox, task: Task): Promise<void> {
    let timer = 0;
    const stop = () => {
      timer = window.setTimeout(() => sandbox.destroy(), GRACE_SECONDS * 1000);
    };
    task.cancel.addEventListener("abort", stop);
    try {
      task.resolve(await sandbox.ask(task.request, task.show));
      this.idle.push(sandbox);
    } catch {
      task.reject(new Error(CRASHED));
      sandbox.destroy();
      this.ready.value--;
      void this.start();
    }
    clearTimeout(timer);
    task.cancel.removeEventListener("abort", stop);
    this.next();
  }

  private download(): Promise<Parts> {
    let timer = 0;
    return new Promise<Parts>((resolve, reject) => {
      const heard = (share: number) => {
        clearTimeout(timer);
        timer = window.setTimeout(() => reject(new Error(STALLED)), STALL_SECONDS * 1000);
        this.downloaded.value = Math.floor(100 * share) / 100;
      };
      heard(0);
      downloadRuntime({ worker: "", parts: this.runtime }, siteUrl(""), heard).then(
        resolve,
        (error) => reject(error.name === GONE ? updated() : error),
      );
    }).finally(() => clearTimeout(timer));
  }
}

async function startSandbox(parts: Parts): Promise<Sandbox> {
  const sandbox = new Sandbox(new TextDecoder().decode(parts["sandbox.js"]));
  const timer = setTimeout(() => sandbox.destroy(), START_SECONDS * 1000);
  try {
    await sandbox.ask(parts);
    return sandbox;
  } catch (error) {
    console.error(error);
    sandbox.destroy();
    throw new Error(NO_START);
  } finally {
    clearTimeout(timer);
  }
}

let shared: SandboxPool | undefined;

/** Every editor on a page uses the same workers. */
export function sharedPool(config: Config, size?: number): SandboxPool {
  shared ??= new SandboxPool(config.parts, size);
  return shared;
}
