/** The controls that choose a model or a feature, wherever one is named. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { View } from "../explorer";
import { type Model, splitCount, type Verdict } from "../study";
import { families } from "../words";

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function ModelButton({ explorer, model }: View & { model: Model }) {
  return (
    <button
      type="button"
      class="name model"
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

/** A star marks a PAM50 gene, and a dagger a categorical feature, unless it is `plain`. */
export function FeatureName(props: View & { feature: number; plain?: boolean }) {
  const { explorer, feature, plain } = props;
  const { features, marked, categorical } = explorer.study;
  const mark = (sign: string, meaning: string) => (
    <span class="marked" role="img" aria-label={`, ${meaning}`} title={meaning}>
      {sign}
    </span>
  );
  return (
    <>
      {features[feature]}
      {!plain && marked.includes(feature) && mark("★", "a PAM50 gene")}
      {!plain && categorical.includes(feature) && mark("†", "categorical")}
    </>
  );
}

export function ModelMenu(props: View & { side: "model" | "against"; label: string }) {
  const { explorer, side, label } = props;
  const groups = families(explorer.study);
  const models = groups.flatMap(([, members]) => members);
  return (
    <select
      aria-label={label}
      value={explorer[side].value.name}
      onChange={({ currentTarget }) => explorer.compare(models[currentTarget.selectedIndex], side)}
    >
      {groups.map(([group, members]) => (
        <optgroup key={group} label={group}>
          {members.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

/** Steps through the splits, for a figure that draws one at a time. */
export function SplitMenu({ explorer: { study, split } }: View) {
  const count = splitCount(study);
  return (
    <>
      <button
        type="button"
        class="button"
        data-unsaved
        onClick={() => {
          split.value = (split.value + 1) % count;
        }}
      >
        Next split
      </button>
      <span class="note">
        Split {split.value + 1} of {count}
      </span>
    </>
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
