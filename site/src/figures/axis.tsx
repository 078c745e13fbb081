/**
 * Every figure's axes. They frame the nearest <svg>, and their labels hang outside it.
 * Positions are percentages of it, so that a figure fits any width and its text never shrinks.
 */
import { scaleLinear } from "d3-scale";
import "./axis.css";

export interface Scale {
  at: (value: number) => string;
  between: (from: number, to: number) => string; // a length
  ticks: number[];
}

/** It spans all the `values`. Give `upwards` for a vertical axis. */
export function scaleOver(values: number[], upwards = false, ticks = 4): Scale {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const room = (high - low || 0.1) * 0.05;
  const scale = scaleLinear([low - room, high + room], upwards ? [100, 0] : [0, 100]);
  return {
    at: (value) => `${scale(value).toFixed(2)}%`,
    between: (from, to) => `${Math.abs(scale(to) - scale(from)).toFixed(2)}%`,
    ticks: scale.ticks(ticks),
  };
}

interface Props {
  scale: { at: (value: number) => string | number; ticks: number[] }; // a number is in pixels
  write: (tick: number) => string;
}

/** Labels under the drawing. With `rules`, a line rises from each. */
export function AcrossAxis({ scale, write, rules }: Props & { rules?: boolean }) {
  return (
    <g class="axis" text-anchor="middle">
      <line x2="100%" y1="100%" y2="100%" />
      {scale.ticks.map((tick) => (
        <g key={tick}>
          {rules && <line x1={scale.at(tick)} x2={scale.at(tick)} y2="100%" />}
          <text x={scale.at(tick)} y="100%" dy="1.4em">
            {write(tick)}
          </text>
        </g>
      ))}
    </g>
  );
}

/** Labels to the left of the drawing, and rules across it. */
export function UpAxis({ scale, write }: Props) {
  return (
    <g class="axis" text-anchor="end">
      {scale.ticks.map((tick) => (
        <g key={tick}>
          <line x2="100%" y1={scale.at(tick)} y2={scale.at(tick)} />
          <text y={scale.at(tick)} dx="-0.5em" dy="0.35em">
            {write(tick)}
          </text>
        </g>
      ))}
    </g>
  );
}
