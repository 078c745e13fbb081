/** One file on the workbench: its text, and its latest run. */
import { computed, type Signal, signal } from "@preact/signals";
import type { Config, Doc, Settings } from "./config";
import { Draft } from "./draft";
import { Run } from "./run";
import { type SandboxPool, sharedPool } from "./sandbox/pool";

export class Session {
  readonly draft: Draft;
  readonly pool: SandboxPool;
  readonly settings: Signal<Settings>;
  readonly run = signal<Run>();
  readonly notice = signal("");

  /** As `data-state` gives it, with the lab's values. */
  readonly state = computed(() => {
    const state = this.run.value?.state.value;
    if (state === "done" || state === "error") return state;
    if (state === "stopped") return "idle";
    if (this.pool.failure.value) return "error";
    return this.pool.ready.value ? (state ?? "idle") : "loading";
  });

  /** Whether the code or the settings have changed since the results on show. */
  readonly stale = computed(() => {
    const run = this.run.value;
    const same = (a: Settings, b: Settings) => JSON.stringify(a) === JSON.stringify(b);
    return run && !(run.code === this.draft.code.value && same(run.settings, this.settings.value));
  });

  constructor(
    readonly config: Config,
    readonly doc: Doc,
    settings = signal(config.settings),
  ) {
    this.draft = new Draft(doc);
    this.pool = sharedPool(config);
    this.settings = doc.exercise ? signal(doc.exercise.settings) : settings;
  }

  get running(): boolean {
    return this.run.value?.state.value === "running";
  }

  start(): void {
    if (this.running) return;
    this.notice.value = "";
    const { pool, draft, settings, config, doc } = this;
    this.run.value = new Run(pool, draft.code.value, settings.value, config.good, doc.exercise);
  }

  /** Show code that came from elsewhere. Only Run runs it. */
  receive(code: string, from: string): void {
    this.run.value?.stop();
    this.run.value = undefined;
    this.draft.replace(code);
    this.notice.value = `This code came from ${from}, and has not run. Read it, then press Run.`;
  }
}
