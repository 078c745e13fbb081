/** The controls that choose a model or a feature, wherever one is named. */
import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { View } from "../explorer";
import type { Model, Verdict } from "../study";
import { METHODS } from "../words";

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function ModelButton({ explorer, model }: View & { model: Model }) {
  return (
    <button
      type="button"
      class={`name model ${model.method}`}
      aria-pressed={explorer.model.value === model}
      onClick={() => explorer.choose(model)}
    >
      {model.name}
    </button>
  );
}

export function FeatureButton({ explorer, feature }: View & { feature: number }) {
  return (
    <button
      type="button"
      class="name feature"
      title={explorer.study.features[feature]}
      aria-pressed={explorer.feature.value === feature}
      onClick={() => explorer.toggle(feature)}
    >
      <FeatureName explorer={explorer} feature={feature} />
    </button>
  );
}

export function FeatureName({ explorer: { study }, feature }: View & { feature: number }) {
  return (
    <>
      {study.features[feature]}
      {study.marked.includes(feature) && (
        <span class="marked" role="img" aria-label=", a PAM50 gene" title="A PAM50 gene">
          ★
        </span>
      )}
    </>
  );
}

export function ModelMenu({
  explorer,
  side,
  label,
}: View & { side: Signal<Model>; label: string }) {
  const { models } = explorer.study;
  return (
    <select
      aria-label={label}
      value={side.value.name}
      onChange={({ currentTarget }) => explorer.choose(models[currentTarget.selectedIndex], side)}
    >
      {[...new Set(models.map(({ method }) => method))].map((method) => (
        <optgroup key={method} label={METHODS[method].group}>
          {models
            .filter((model) => model.method === method)
            .map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}

export function VerdictTag({ verdict }: { verdict: Verdict }) {
  return <span class={`verdict ${verdict}`}>{verdict}</span>;
}

interface ToolbarProps {
  label: string;
  class: string;
  children: ComponentChildren;
}

/** Many buttons as one tab stop, with the arrow keys to move between them. */
export function Toolbar({ label, children, ...rest }: ToolbarProps) {
  const holder = useRef<HTMLDivElement>(null);
  const buttons = () => [...(holder.current?.querySelectorAll("button") ?? [])];
  function placeStop(): void {
    const all = buttons();
    const stop =
      all.find((button) => button === document.activeElement) ??
      all.find((button) => button.ariaPressed === "true") ??
      all[0];
    for (const button of all) {
      const index = button === stop ? "0" : "-1";
      if (button.getAttribute("tabindex") !== index) button.setAttribute("tabindex", index);
    }
  }
  function move(event: KeyboardEvent): void {
    const all = buttons();
    const stepped = all.indexOf(event.target as HTMLButtonElement) + STEPS[event.key];
    const next = all[{ Home: 0, End: all.length - 1 }[event.key] ?? stepped];
    if (!next) return;
    event.preventDefault();
    next.focus();
    placeStop();
  }
  useLayoutEffect(placeStop);
  return (
    <div ref={holder} role="toolbar" aria-label={label} onKeyDown={move} {...rest}>
      {children}
    </div>
  );
}
