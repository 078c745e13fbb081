/** The toy's state. A far fit is a stored one until Python is ready, and is trained live after. */
import { signal } from "@preact/signals";
import { prefersReducedMotion } from "../base/page";
import type { Row } from "../far-fits/FarTable";
import { score } from "../network/network";
import { Pool } from "../python/pool";
import type { Frame, Runtime } from "../python/protocol";
import { type Stored, unpackFits } from "./stored";

export interface Settings extends Stored {
  python: Runtime;
  recipe: { shape: string; rows: number; neurons: number; epochs: number };
  push: number;
}

const FRAMES = 24;
const FRAME_MS = 40; // training takes half a second, which is too fast to follow
const MOST_SEED = 99_999;

export class Toy {
  readonly ordinary;
  readonly far = signal<Row[]>([]);
  readonly training = signal(false);
  readonly failure = signal("");
  readonly pool;
  private readonly stored: Row[];

  constructor(private readonly settings: Settings) {
    this.ordinary = unpackFits(settings.ordinary);
    this.stored = unpackFits(settings.far).map((fit) => ({ ...fit, note: "trained earlier" }));
    this.pool = new Pool(settings.python, 1);
  }

  get isFull(): boolean {
    return this.far.value.length === this.stored.length && !this.training.value;
  }

  async findFarFit(): Promise<void> {
    if (this.training.value || this.isFull) return;
    const earlier = this.far.value;
    this.failure.value = "";
    // A stored far fit was pushed away from the stored ones before it, so it can follow only those.
    if (!this.pool.ready.value && earlier.every((fit) => this.stored.includes(fit))) {
      this.far.value = this.stored.slice(0, earlier.length + 1);
      return this.pool.start();
    }
    this.training.value = true;
    try {
      await this.train(earlier);
    } catch (error) {
      this.far.value = earlier;
      this.failure.value = (error as Error).message;
    }
    this.training.value = false;
  }

  restart(): void {
    this.far.value = [];
  }

  private async train(earlier: Row[]): Promise<void> {
    const { shape, rows, neurons, epochs } = this.settings.recipe;
    const source = { kind: "shape", shape, rows };
    const seeds = [1 + Math.floor(Math.random() * MOST_SEED)];
    const far = {
      push: this.settings.push,
      ordinary: this.ordinary.map(({ weights }) => weights),
      earlier: earlier.map(({ weights }) => weights),
    };
    const job = { widths: [neurons], seeds, orderSeeds: seeds, epochs, adam: {}, far };
    // Most of the movement comes early, so the frames are closest together there.
    const frames = prefersReducedMotion() ? 1 : FRAMES;
    const stops = Array.from({ length: frames }, (_, at) =>
      Math.round(epochs * ((at + 1) / frames) ** 2),
    );
    const { test } = await this.pool.dataset(source);
    let due = performance.now();
    const show = ({ epoch, weights }: Frame) => {
      const note = epoch < epochs ? `epoch ${epoch}` : "trained just now";
      this.far.value = [...earlier, { weights, accuracy: score(weights, test).accuracy, note }];
      due += FRAME_MS;
      return new Promise((done) => setTimeout(done, due - performance.now()));
    };
    await this.pool.trace(source, job, stops, show, new AbortController().signal);
  }
}
