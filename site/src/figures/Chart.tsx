import type { ScaleContinuousNumeric } from "d3-scale";
import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { AcrossAxis, UpAxis } from "./axis";
import "./chart.css";

type Pixels = ScaleContinuousNumeric<number, number>;

export interface Dimension {
  scale: Pixels; // the chart sets its range
  title?: string;
  ticks?: number[];
  write: (tick: number) => string;
}

interface Props {
  label: string; // the text alternative
  height: number | ((width: number) => number);
  across: Dimension;
  up: Dimension;
  onPick?: (across: number, up: number) => void; // a click, in the scales' own units
  children: (x: Pixels, y: Pixels) => ComponentChildren;
}

/** Marks in pixels, inside two titled axes. It fills the width that it is given. */
export function Chart({ label, height, across, up, onPick, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const tall = typeof height === "number" ? height : height(width);
  const [x, y] = [across.scale.copy().range([0, width]), up.scale.copy().range([tall, 0])];
  const axis = ({ ticks, write }: Dimension, at: Pixels) => ({
    scale: { at, ticks: ticks ?? at.ticks(5) },
    write,
  });
  function pick({ clientX, clientY }: MouseEvent): void {
    const { left, top } = (frame.current as HTMLElement).getBoundingClientRect();
    onPick?.(x.invert(clientX - left), y.invert(clientY - top));
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: sliders beside the chart make the same choice
    <div class="chart" role="img" aria-label={label} onClick={onPick && pick}>
      <span>{up.title}</span>
      <div ref={frame}>
        <svg style={{ height: tall }} aria-hidden="true">
          <UpAxis {...axis(up, y)} />
          <AcrossAxis {...axis(across, x)} />
          {width > 0 && children(x, y)}
        </svg>
      </div>
      <span>{across.title}</span>
    </div>
  );
}

export type Point = readonly [x: number, y: number];

/** The path through some points. */
export function through(points: Point[]): string {
  return `M${points.join("L")}`;
}

export function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry.contentRect.width)));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return width;
}
