import { minus } from "../base/numbers";
import "./figures.css";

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
  const text = minus(shown ?? value);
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
