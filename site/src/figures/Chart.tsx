import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string; // the text alternative
  draw: (width: number) => Element; // such as (width) => Plot.plot({ width, ... })
}

/** An Observable Plot figure, drawn again when its width or its `draw` changes. */
export function Chart({ label, draw }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const width = useWidth(holder);
  useLayoutEffect(() => {
    if (!width) return;
    const figure = draw(width);
    figure.setAttribute("aria-hidden", "true"); // the holder speaks for it
    holder.current?.replaceChildren(figure);
  }, [draw, width]);
  return <div ref={holder} class="chart" role="img" aria-label={label} />;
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
