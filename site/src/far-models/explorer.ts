/** The one store: a study, and what the reader has chosen in it. Every figure is a view of this. */
import { batch, effect, type Signal, signal } from "@preact/signals";
import { byMethod, type Model, type Study } from "./study";
import type { Nouns } from "./words";

export const COLOURINGS = ["class", "cluster", "disagreement"] as const;
const DEEPEST = 100;

export class Explorer {
  readonly controls: Model[];
  readonly chain: Model[];
  readonly deepest: number; // the largest k

  readonly model: Signal<Model>;
  readonly against: Signal<Model>;
  readonly feature = signal<number | null>(null);
  readonly k: Signal<number>;
  readonly colouring = signal<(typeof COLOURINGS)[number]>("class");

  constructor(
    readonly study: Study,
    readonly nouns: Nouns,
  ) {
    this.controls = byMethod(study, "control");
    this.chain = byMethod(study, study.settings.method);
    this.deepest = Math.min(study.features.length, Math.max(DEEPEST, study.top));
    const [first = this.controls[this.controls.length - 1]] = [
      ...byMethod(study, "named"),
      ...this.chain,
    ];
    this.model = signal(first);
    this.against = signal(this.controls[0]);
    this.k = signal(study.top);
  }

  /** Choosing the model that is on the other side of the comparison swaps the two. */
  choose(model: Model, side = this.model): void {
    const other = side === this.model ? this.against : this.model;
    batch(() => {
      if (other.value === model) other.value = side.value;
      side.value = model;
    });
  }

  toggle(feature: number): void {
    this.feature.value = this.feature.value === feature ? null : feature;
  }

  /** The models that are no controls, less the chain's long tail, and always the chosen one. */
  get alternatives(): Model[] {
    const { models, settings } = this.study;
    const shown = (model: Model) => this.chain.indexOf(model) < Math.max(1, settings.far);
    return models.filter(
      (model) => model === this.model.value || (model.method !== "control" && shown(model)),
    );
  }

  /** Take the choices from the address, ignoring any that this study lacks, and keep them there. */
  followLink(): void {
    const usual = this.fields();
    const given = new URLSearchParams(location.search);
    for (const side of ["model", "against"] as const) {
      const model = this.study.models.find(({ name }) => name === given.get(side));
      if (model) this.choose(model, this[side]);
    }
    const feature = this.study.features.indexOf(given.get(this.nouns.feature) ?? "\0");
    if (feature >= 0) this.feature.value = feature;
    const k = Number(given.get("k"));
    if (Number.isInteger(k) && k >= 1 && k <= this.deepest) this.k.value = k;
    this.colouring.value = COLOURINGS.find((name) => name === given.get("colour")) ?? "class";

    effect(() => {
      const fields = Object.entries(this.fields());
      // Safari throws if the address changes as often as a slider does.
      const timer = setTimeout(() => {
        const link = new URL(location.href);
        for (const [name, value] of fields) {
          if (value === usual[name]) link.searchParams.delete(name);
          else link.searchParams.set(name, value);
        }
        if (link.href !== location.href) history.replaceState(history.state, "", link);
      }, 120);
      return () => clearTimeout(timer);
    });
  }

  private fields(): Record<string, string> {
    return {
      model: this.model.value.name,
      against: this.against.value.name,
      [this.nouns.feature]: this.study.features[this.feature.value ?? -1] ?? "",
      k: String(this.k.value),
      colour: this.colouring.value,
    };
  }
}

export interface View {
  explorer: Explorer;
}
