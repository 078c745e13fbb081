import { regionBelow } from "../figures/square";
import { chosen, data } from "./state";

interface SliderProps {
  label: string;
  value: number;
  onInput: (value: number) => void;
  min?: number;
  max: number;
  step?: number;
  shown?: string | number; // in place of the value
}

export function Slider({ label, value, onInput, min = 0, max, step = 1, shown }: SliderProps) {
  const text = `${shown ?? value}`.replace("-", "−");
  return (
    <label class="slider">
      <span>{label}</span>
      <b aria-hidden="true">{text}</b>
      <input
        type="range"
        {...{ min, max, step, value }}
        aria-valuetext={text}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

interface WidthProps {
  widths: { neurons: number }[];
  place: number;
  onInput: (place: number) => void;
}

export function WidthSlider({ widths, place, onInput }: WidthProps) {
  const shown = widths[place].neurons;
  return <Slider label="Neurons" value={place} max={widths.length - 1} {...{ shown, onInput }} />;
}

/** Every picker on the page sets the same boundary. */
export function BoundaryPicker() {
  return (
    <fieldset class="picker row">
      <legend class="visually-hidden">Boundary</legend>
      {data.boundaries.map((boundary) => (
        <button
          key={boundary.name}
          type="button"
          class="button"
          aria-pressed={boundary === chosen.value}
          onClick={() => {
            chosen.value = boundary;
          }}
        >
          <svg viewBox="-10 -10 20 20" aria-hidden="true">
            <path d={regionBelow(boundary.knots).area} />
          </svg>
          {boundary.name}
        </button>
      ))}
    </fieldset>
  );
}
