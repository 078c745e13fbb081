/** The one store: a study, and what the reader has chosen in it. Every figure is a view of this. */
import { batch, computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { Names } from "./names";
import { byRole, type Model, type Study, splitCount } from "./study";
import type { Nouns } from "./words";

export const COLOURINGS = ["class", "cluster", "disagreement"] as const;
const DEEPEST = 100;

export class Explorer {
  readonly controls: Model[];
  readonly chain: Model[];
  readonly leading: Model[]; // the chain, less the long tail that only the curve draws
  readonly names: Names;
  readonly deepest: number; // the largest k

  readonly model: Signal<Model>;
  readonly compared: Signal<Model>; // read it through `against`
  readonly against: ReadonlySignal<Model>;
  readonly feature: ReadonlySignal<number | null>; // the one that was asked for, if the table has it
  readonly k: Signal<number>;
  readonly split = signal(0);
  readonly colouring = signal<(typeof COLOURINGS)[number]>("class");
  linked = false; // whether the choices are the whole page's, and kept in its address

  /** Explorers of two studies of one table can share `asked`, the name that the reader gave. */
  constructor(
    readonly study: Study,
    readonly nouns: Nouns,
    readonly asked = signal(""),
  ) {
    this.controls = byRole(study, "control");
    this.chain = byRole(study, "far");
    this.leading = this.chain.slice(0, Math.max(1, study.settings.far));
    this.names = new Names(study.features);
    this.deepest = Math.min(study.features.length, Math.max(DEEPEST, study.top));
    const [first = this.controls[this.controls.length - 1]] = [
      ...byRole(study, "named"),
      ...this.chain,
    ];
    this.model = signal(first);
    this.compared = signal(this.controls[0]);
    this.against = computed(() =>
      this.compared.value === this.model.value ? first : this.compared.value,
    );
    this.feature = computed(() => this.names.find(asked.value));
    this.k = signal(study.top);
  }

  choose(model: Model): void {
    this.model.value = model;
  }

  /** Put a model on one side of the comparison. If it was on the other, the two swap. */
  compare(model: Model, side: "model" | "against"): void {
    const other = side === "model" ? "against" : "model";
    const pair = { model: this.model.value, against: this.against.value };
    if (pair[other] === model) pair[other] = pair[side];
    pair[side] = model;
    batch(() => {
      this.model.value = pair.model;
      this.compared.value = pair.against;
    });
  }

  follow(feature: number | null): void {
    this.asked.value = feature === null ? "" : this.study.features[feature];
  }

  toggle(feature: number): void {
    this.follow(this.feature.value === feature ? null : feature);
  }

  /** Whether this is the only control: the yardstick, which has no gap or verdict to show. */
  isYardstick({ name }: { name: string }): boolean {
    return this.controls.length === 1 && name === this.controls[0].name;
  }

  /** The models worth a row: the first few controls, no long tail, and always the chosen one. */
  shown(controls: number): Model[] {
    return this.study.models.filter(
      (model) =>
        model === this.model.value ||
        (model.role === "control" ? model.step <= controls : model.role !== "far") ||
        this.leading.includes(model),
    );
  }

  /** Take the choices from the address, and keep them there. */
  followLink(): void {
    this.linked = true;
    const usual = this.fields();
    const read = () => {
      const given = new URLSearchParams(location.search);
      this.take({ ...usual, ...Object.fromEntries(given) });
    };
    read();
    addEventListener("popstate", read);
    let timer = 0;
    const write = () => {
      clearTimeout(timer);
      const link = new URL(location.href);
      for (const [name, value] of Object.entries(this.fields())) {
        if (value === usual[name]) link.searchParams.delete(name);
        else link.searchParams.set(name, value);
      }
      if (link.href !== location.href) history.replaceState(history.state, "", link);
    };
    addEventListener("click", ({ target }) => (target as Element).closest("a") && write(), true);
    effect(() => {
      this.fields();
      clearTimeout(timer);
      // Safari throws if the address changes as often as a slider does.
      timer = window.setTimeout(write, 120);
    });
  }

  /** Take a link's fields, ignoring any model or number that this study lacks. */
  take(fields: Record<string, string | null | undefined>): void {
    const named = (name: unknown) => this.study.models.find((model) => model.name === name);
    const upTo = (most: number, text: unknown) =>
      Number.isInteger(Number(text)) && Number(text) >= 1 && Number(text) <= most
        ? Number(text)
        : undefined;
    batch(() => {
      this.model.value = named(fields.model) ?? this.model.value;
      this.compared.value = named(fields.against) ?? this.compared.value;
      this.asked.value = fields[this.nouns.feature] ?? "";
      this.k.value = upTo(this.deepest, fields.k) ?? this.study.top;
      this.split.value = (upTo(splitCount(this.study), fields.split) ?? 1) - 1;
      this.colouring.value = COLOURINGS.find((name) => name === fields.colour) ?? "class";
    });
  }

  private fields(): Record<string, string> {
    const feature = this.feature.value;
    return {
      model: this.model.value.name,
      against: this.compared.value.name,
      [this.nouns.feature]:
        feature === null ? this.asked.value.trim() : this.study.features[feature],
      k: String(this.k.value),
      split: String(this.split.value + 1),
      colour: this.colouring.value,
    };
  }
}

export interface View {
  explorer: Explorer;
  brief?: boolean; // for a first reading: it leaves out the finer numbers and the rarer models
}
