/** Draw the boundary by mouse, touch or keyboard. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { Hole } from "../../far-fits/Hole";
import { Regions } from "../../figures/FitPlot";
import { EDGE, type Knot, regionBelow } from "../../figures/square";
import { AxisLabels, TrainingPoints } from "../DataPlot";
import { holeOf } from "../far/hole";
import { limits } from "../state/config";
import type { Data } from "../state/settings";
import { changeData, data, notice, settings, showsPoints } from "../state/store";
import { midpoint, withKnot, withKnotMoved } from "./knots";

export const MARGIN = 0.7; // room for the knots on the square's sides
const REACH_PIXELS = { mouse: 14, touch: 26 };
const TOUCH_SLACK = 8; // pixels
const HOLD_MS = 600;
const ARROWS: Record<string, Knot> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

interface Drag {
  index: number;
  from: [number, number]; // in pixels
  changed: boolean;
  hold?: number;
}

export function Squiggler() {
  const svg = useRef<SVGSVGElement>(null);
  const drag = useRef<Drag | undefined>(undefined);
  const tapped = useRef<PointerEvent | undefined>(undefined);
  const toFocus = useRef<number | undefined>(undefined);
  const lastPointer = useRef("mouse");
  const { knots } = settings.value;
  const now = () => settings.value.knots; // events can come faster than renders

  useLayoutEffect(() => {
    if (toFocus.current === undefined) return;
    svg.current?.querySelectorAll<SVGElement>(".knot")[toFocus.current]?.focus();
    toFocus.current = undefined;
  });

  function pointOf({ clientX, clientY }: MouseEvent): Knot {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      svg.current?.getScreenCTM()?.inverse(),
    );
    return [x, -y];
  }

  function knotAt(event: MouseEvent): number | undefined {
    const [x, y] = pointOf(event);
    const pixels = REACH_PIXELS[lastPointer.current === "mouse" ? "mouse" : "touch"];
    const distances = now().map((knot) => Math.hypot(knot[0] - x, knot[1] - y));
    const nearest = Math.min(...distances);
    const isNear = nearest * (svg.current?.getScreenCTM()?.a ?? 1) <= pixels;
    return isNear ? distances.indexOf(nearest) : undefined;
  }

  function apply([edited, index]: [Data["knots"], number], undoable = true): number {
    changeData({ knots: edited }, undoable);
    return index;
  }

  function add(at: Knot): number | undefined {
    if (now().length < limits.knots) return apply(withKnot(now(), at));
    notice.value = { text: `A boundary can have ${limits.knots} knots. Remove one first.` };
    return undefined;
  }

  function remove(index: number): number {
    if (now().length > 2) return apply([now().toSpliced(index, 1), Math.max(0, index - 1)]);
    notice.value = { text: "A boundary needs two knots. Add another before removing this one." };
    return index;
  }

  function release(): void {
    clearTimeout(drag.current?.hold);
    drag.current = undefined;
    tapped.current = undefined;
  }

  function onPointerDown(event: PointerEvent): void {
    lastPointer.current = event.pointerType;
    if (event.button || event.ctrlKey || !event.isPrimary) return;
    const held = knotAt(event);
    // A finger on empty space may be starting to scroll the page, so it adds a knot only as it lifts.
    tapped.current = held === undefined && event.pointerType === "touch" ? event : undefined;
    if (tapped.current) return;
    const index = held ?? add(pointOf(event));
    if (index === undefined) return;
    svg.current?.setPointerCapture(event.pointerId);
    drag.current = { index, from: [event.clientX, event.clientY], changed: held === undefined };
    if (held !== undefined && event.pointerType !== "mouse") {
      drag.current.hold = window.setTimeout(() => {
        release();
        remove(held);
      }, HOLD_MS);
    }
  }

  function onPointerUp({ clientX, clientY }: PointerEvent): void {
    const from = tapped.current;
    const isTap = from && Math.hypot(clientX - from.clientX, clientY - from.clientY) < TOUCH_SLACK;
    release();
    if (isTap) add(pointOf(from));
  }

  function onPointerMove(event: PointerEvent): void {
    if (!drag.current || !event.isPrimary) return;
    const { index, from, changed, hold } = drag.current;
    const slack = event.pointerType === "mouse" ? 2 : TOUCH_SLACK;
    if (!changed && Math.hypot(event.clientX - from[0], event.clientY - from[1]) < slack) return;
    clearTimeout(hold);
    const moved = apply(withKnotMoved(now(), index, pointOf(event)), !changed);
    drag.current = { index: moved, from, changed: true };
  }

  function onContextMenu(event: MouseEvent): void {
    event.preventDefault();
    const index = knotAt(event);
    if (index !== undefined && lastPointer.current === "mouse") remove(index);
  }

  function onKeyDown(event: KeyboardEvent, index: number): void {
    const { key } = event;
    if (key in ARROWS) {
      const step = event.shiftKey ? 1 : 0.25;
      const [x, y] = now()[index];
      const to: Knot = [x + step * ARROWS[key][0], y + step * ARROWS[key][1]];
      toFocus.current = apply(withKnotMoved(now(), index, to), !event.repeat);
    } else if (key === "Delete" || key === "Backspace") toFocus.current = remove(index);
    else if (key === "Enter" || key === " ") toFocus.current = add(midpoint(now(), index));
    else return;
    event.preventDefault();
  }

  const side = EDGE + MARGIN;
  const region = regionBelow(knots);
  return (
    // biome-ignore lint/a11y/useSemanticElements: no HTML element can hold SVG knots
    <svg
      ref={svg}
      class="square squiggler"
      viewBox={`${-side} ${-side} ${2 * side} ${2 * side}`}
      role="group"
      aria-label="Boundary. On a knot, arrow keys move it, Enter adds one and Delete removes it."
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onTouchStart={(event) => drag.current && event.preventDefault()} // a knot moves, not the page
      onPointerCancel={release}
      onContextMenu={onContextMenu}
    >
      <Regions region={region} />
      <Hole boxes={holeOf(data.value)} />
      {showsPoints.value && <TrainingPoints />}
      <AxisLabels />
      <path class="fitted" d={region.edge} />
      {knots.map(([x, y], index) => (
        // biome-ignore lint/a11y/useSemanticElements: nor can a knot be a button
        <circle
          key={index}
          class="knot"
          cx={x}
          cy={-y}
          r={0.5}
          tabindex={0}
          role="button"
          aria-label={`Knot ${index + 1} at x ${x}, y ${y}`}
          onKeyDown={(event) => onKeyDown(event, index)}
        />
      ))}
    </svg>
  );
}
