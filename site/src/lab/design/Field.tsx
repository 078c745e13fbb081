import { useId, useState } from "preact/hooks";
import { readField, type SettingField, writeField } from "../state/link";
import type { Control } from "../state/settings";
import { allows, change, changeData, settings, shows } from "../state/store";

interface Props {
  name: SettingField;
  control: Control; // the name by which a link hides or locks it
  label: string;
  placeholder?: string;
  disabled?: boolean;
}

/** A typed setting, read by the same rule as in a link. Text that breaks it changes nothing. */
export function Field({ name, control, label, placeholder, disabled }: Props) {
  const current = writeField(settings.value, name);
  const [draft, setDraft] = useState<{ text: string; over: string; problem?: string }>();
  const live = draft?.over === current ? draft : undefined; // a change from elsewhere wins
  const problemId = useId();

  function type(text: string): void {
    setDraft({ text, over: current, problem: readField(name, text).issues?.[0].message });
  }

  function commit(text: string): void {
    const { success, output } = readField(name, text);
    if (!success) return;
    (name === "rows" || name === "noise" ? changeData : change)({ [name]: output });
    setDraft(undefined);
  }

  if (!shows(control)) return null;
  return (
    <div class="field">
      <label>
        <span>{label}</span>
        <input
          type="text"
          value={live?.text ?? current}
          placeholder={placeholder}
          disabled={disabled || !allows(control)}
          autocomplete="off"
          aria-invalid={Boolean(live?.problem)}
          aria-describedby={problemId}
          data-problem={live?.problem}
          onInput={(event) => type(event.currentTarget.value)}
          onChange={(event) => commit(event.currentTarget.value)}
        />
      </label>
      <small id={problemId} class="problem">
        {live?.problem}
      </small>
    </div>
  );
}

/** Stop at a field that still holds bad text, so that nothing trains on its older value. */
export function checkFields(): void {
  const field = document.querySelector<HTMLInputElement>("#lab [data-problem]:enabled");
  if (!field) return;
  field.closest("details")?.setAttribute("open", "");
  field.focus();
  throw new Error(field.dataset.problem);
}
