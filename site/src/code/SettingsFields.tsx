import { useState } from "preact/hooks";
import type { NumberSetting } from "./config";
import type { Session } from "./session";
import { boundaryName, LABELS, NUMBER_SETTINGS, readNumber } from "./settings";

/** A field that holds bad text is marked invalid, which stops the form around it from running. */
export function SettingsFields({ session }: { session: Session }) {
  const { config, settings } = session;
  const [drawn] = useState(boundaryName(settings.value, config) ? undefined : settings.value.knots);
  const boundaries = [
    ...config.boundaries,
    ...(drawn ? [{ name: "from the link", knots: drawn }] : []),
  ];

  function choose(place: number): void {
    const knots = boundaries[place]?.knots ?? settings.value.knots;
    const shape = config.shapes[place - boundaries.length]?.name;
    settings.value = { ...settings.value, knots, shape };
  }

  const { shape, knots, gap } = settings.value;
  const chosen = shape
    ? boundaries.length + config.shapes.findIndex(({ name }) => name === shape)
    : boundaries.findIndex((each) => String(each.knots) === String(knots));
  return (
    <div class="code-settings">
      <label>
        Boundary
        <select
          value={chosen}
          onChange={({ currentTarget }) => choose(Number(currentTarget.value))}
        >
          {[...boundaries, ...config.shapes].map(({ name }, place) => (
            <option key={place} value={place}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {NUMBER_SETTINGS.map((name) => (
        <NumberField key={name} name={name} session={session} />
      ))}
      {gap && (
        <button
          type="button"
          class="button"
          onClick={() => {
            settings.value = { ...settings.value, gap: undefined };
          }}
        >
          Close the gap
        </button>
      )}
    </div>
  );
}

function NumberField({ name, session }: { name: NumberSetting; session: Session }) {
  const { config, settings } = session;
  function type(input: HTMLInputElement): void {
    try {
      settings.value = { ...settings.value, [name]: readNumber(name, input.value, config) };
      input.setCustomValidity("");
    } catch (error) {
      input.setCustomValidity((error as Error).message);
    }
  }
  const [opening] = useState(String(settings.value[name]));
  return (
    <label>
      {LABELS[name]}
      <input
        type="text"
        inputMode="decimal"
        autocomplete="off"
        defaultValue={opening}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault(); // only Run runs the code, which may have come from a link
          event.currentTarget.reportValidity();
        }}
        onInput={({ currentTarget }) => type(currentTarget)}
      />
    </label>
  );
}
