/** One press of Run: an exercise's check, every seed of both versions, and then their comparison. */
import { signal } from "@preact/signals";
import { percent } from "../base/numbers";
import type { Comparison } from "../compare/comparison";
import type { Exercise, Settings } from "./config";
import { PythonFault, type SandboxPool } from "./sandbox/pool";
import type { Fault, Fit, Result } from "./sandbox/protocol";
import { sourceOf } from "./settings";

const MOST_PRINTED = 20_000; // characters
const STACK = 16; // seeds of the original that train together

export interface Outcome {
  passed: boolean;
  message: string;
}

let lastOriginal: { settings: string; fits: Fit[] } | undefined; // an edit does not change these

export class Run {
  readonly state = signal<"running" | "done" | "stopped" | "error">("running");
  readonly original = signal<Fit[]>([]);
  readonly yours = signal<Fit[]>([]);
  readonly backdrop = signal<Result<"backdrop">>();
  readonly comparison = signal<Comparison>();
  readonly outcome = signal<Outcome>();
  readonly fault = signal<Fault & { seed?: number }>();
  readonly printed = signal<Record<number, string>>({}); // by seed; 0 is an exercise's check
  readonly printedTooMuch = signal(false);

  private readonly ending = new AbortController();
  private readonly problem: object;
  private room = MOST_PRINTED;

  constructor(
    private readonly pool: SandboxPool,
    readonly code: string,
    readonly settings: Settings,
    private readonly good: number,
    private readonly exercise?: Exercise,
  ) {
    const { neurons, epochs } = settings;
    this.problem = { source: sourceOf(settings), neurons, epochs };
    this.perform().then(
      () => this.end("done"),
      (error) => this.fail(error),
    );
  }

  stop(): void {
    this.end("stopped");
  }

  private async perform(): Promise<void> {
    const { exercise } = this;
    const checked = exercise && (await this.check(exercise));
    const waitsForFits = checked?.passed && exercise?.target;
    if (!waitsForFits) this.outcome.value = checked;
    if (exercise?.trains === false) return;

    const seeds = Array.from({ length: this.settings.seeds }, (_, place) => place + 1);
    const [first, ...others] = seeds; // it goes ahead, so that a fault or a dot comes at once
    await Promise.all([
      this.train(first),
      this.ask("backdrop", {}).then((backdrop) => (this.backdrop.value = backdrop)),
      this.trainOriginal(seeds),
      ...others.map((seed) => this.train(seed)),
    ]);

    const [a, b] = [this.yours, this.original].map(({ value }) => value.map((f) => [f.seed, f.f1]));
    const request = { a, b, names: ["your version", "the original"], good: this.good };
    const comparison = await this.pool.call("compare", request, this.ending.signal);
    this.comparison.value = comparison;
    if (!waitsForFits) return;
    const [share, target] = [comparison.a.good, waitsForFits];
    const reached = `${percent(share)} of its fits reach ${this.good}, and the target is ${percent(target)}.`;
    this.outcome.value = { passed: share >= target, message: `${checked.message} ${reached}` };
  }

  private async check({ name }: Exercise): Promise<Outcome> {
    try {
      const message = await this.ask("check", { code: this.code, exercise: name }, 0);
      return { passed: true, message };
    } catch (error) {
      // A fault with no line is the check's own objection. Any other is an error in the code.
      if (!(error instanceof PythonFault) || error.fault.line) throw error;
      return { passed: false, message: error.message };
    }
  }

  private async train(seed: number): Promise<void> {
    try {
      const fit = await this.ask("yours", { code: this.code, seed }, seed);
      this.yours.value = bySeed([...this.yours.value, fit]);
    } catch (error) {
      // The seed matters only if others got through.
      this.fail(error, this.yours.value.length ? seed : undefined);
      throw error;
    }
  }

  private async trainOriginal(seeds: number[]): Promise<void> {
    const settings = JSON.stringify(this.problem);
    const known = lastOriginal?.settings === settings ? lastOriginal.fits : [];
    this.original.value = known.slice(0, seeds.length);
    const stacks = [];
    for (let first = known.length; first < seeds.length; first += STACK) {
      const asked = this.ask("original", { seeds: seeds.slice(first, first + STACK) });
      stacks.push(
        asked.then((fits) => (this.original.value = bySeed([...this.original.value, ...fits]))),
      );
    }
    await Promise.all(stacks);
    if (stacks.length) lastOriginal = { settings, fits: this.original.value };
  }

  private ask<Name extends "backdrop" | "original" | "yours" | "check">(
    call: Name,
    given: object,
    seed = 0,
  ): Promise<Result<Name>> {
    const request = { problem: this.problem, ...given };
    return this.pool.call(call, request, this.ending.signal, (text) => this.print(seed, text));
  }

  private print(seed: number, text: string): void {
    if (text.length > this.room) this.printedTooMuch.value = true;
    const shown = text.slice(0, this.room);
    if (!shown) return;
    this.room -= shown.length;
    const { value } = this.printed;
    this.printed.value = { ...value, [seed]: (value[seed] ?? "") + shown };
  }

  private fail(error: unknown, seed?: number): void {
    if (this.state.value !== "running") return;
    const fault =
      error instanceof PythonFault ? error.fault : { message: (error as Error).message };
    this.fault.value = { ...fault, seed };
    this.end("error");
  }

  private end(state: "done" | "stopped" | "error"): void {
    if (this.state.value !== "running") return;
    this.state.value = state;
    this.ending.abort();
  }
}

function bySeed(fits: Fit[]): Fit[] {
  return fits.sort((a, b) => a.seed - b.seed);
}
