/** The student's own ban-and-retrain experiment, on planted data. */
import { batch, signal } from "@preact/signals";
import { Pool } from "../../python/pool";
import type { Runtime, Snapshot, Source } from "../../python/protocol";

/** See sitegen/figures/planted.py. */
export interface Planted {
  python: Runtime;
  neurons: number;
  epochs: number;
  top: number;
  tables: PlantedTable[];
}

export interface PlantedTable {
  name: string;
  source: Source;
  informative: boolean[]; // by feature
  ceilings: number[]; // the best possible accuracy, by the number of informative features banned
}

export interface Round {
  banned: number[];
  accuracy: number;
  ceiling: number;
  importance: number[]; // by feature
  top: number[];
}

export class Experiment {
  readonly pool: Pool;
  readonly table;
  readonly banned = signal<number[]>([]);
  readonly rounds = signal<Round[]>([]);
  readonly revealed = signal(false);
  readonly running = signal(false);
  readonly failure = signal("");
  private cancel = new AbortController();

  constructor(readonly planted: Planted) {
    this.pool = new Pool(planted.python, 1);
    this.table = signal(planted.tables[0]);
  }

  restart(table: PlantedTable): void {
    this.cancel.abort();
    batch(() => {
      this.table.value = table;
      this.banned.value = [];
      this.rounds.value = [];
      this.revealed.value = this.running.value = false;
      this.failure.value = "";
    });
  }

  toggle(feature: number): void {
    const banned = this.banned.value;
    if (this.running.value) return;
    this.banned.value = banned.includes(feature)
      ? banned.filter((other) => other !== feature)
      : [...banned, feature];
  }

  /** Train a fresh network, without `more` features as well as those already banned. */
  async train(more: number[] = []): Promise<void> {
    if (this.running.value) return;
    const { neurons, epochs } = this.planted;
    const banned = [...this.banned.value, ...more];
    const source = { ...this.table.value.source, banned };
    const seeds = [this.rounds.value.length + 1];
    const job = { widths: [neurons], seeds, orderSeeds: seeds, epochs, adam: {} };
    this.cancel = new AbortController();
    const cancelled = this.cancel.signal;
    batch(() => {
      this.banned.value = banned;
      this.running.value = true;
      this.failure.value = "";
    });
    try {
      await this.pool.train(
        source,
        job,
        ([fit]) => {
          if (fit.epoch === epochs)
            this.rounds.value = [...this.rounds.value, this.read(fit, banned)];
        },
        cancelled,
      );
    } catch (error) {
      if (!cancelled.aborted) this.failure.value = (error as Error).message;
    }
    if (!cancelled.aborted) this.running.value = false;
  }

  private read({ weights, neurons, scores }: Snapshot, banned: number[]): Round {
    const { informative, ceilings } = this.table.value;
    const inputs = informative.length;
    const leaving = (feature: number) =>
      Array.from({ length: neurons }, (_, neuron) => weights[neuron * inputs + feature]);
    // A banned input is all zeros, so its weights are only what the seed drew.
    const importance = informative.map((_, at) =>
      banned.includes(at) ? 0 : Math.hypot(...leaving(at)),
    );
    return {
      banned,
      accuracy: scores.accuracy,
      ceiling: ceilings[banned.filter((feature) => informative[feature]).length],
      importance,
      top: [...importance.keys()]
        .filter((feature) => importance[feature] > 0)
        .sort((a, b) => importance[b] - importance[a])
        .slice(0, this.planted.top),
    };
  }
}

export function featureName(feature: number): string {
  return String.fromCharCode(65 + feature);
}
