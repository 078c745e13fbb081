/** A strip under the boundary, along which the student drags out a gap in the data. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { minus } from "../../base/numbers";
import { clamp, EDGE } from "../../figures/square";
import { limits } from "../state/config";
import { changeData, settings } from "../state/store";
import { holeOf } from "./hole";
import "./gap-editor.css";

type Gap = [number, number];

const FIRST_GAP: Gap = [-4, 4];
const STEP = 0.5;
const SLACK_PIXELS = 6; // a shorter drag is a click
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

interface Drag {
  fromPixel: number;
  gapAt: (x: number) => Gap;
  moved: boolean;
  changed: boolean;
}

/** `margin` is how far the picture above it reaches beyond the square, in the square's units. */
export function GapEditor({ margin = 0 }: { margin?: number }) {
  const strip = useRef<HTMLDivElement>(null);
  const drag = useRef<Drag | undefined>(undefined);
  const refocus = useRef(false);
  const { gap } = settings.value;

  // The button that cuts a gap, and the controls that edit one, take each other's place.
  useLayoutEffect(() => {
    if (refocus.current)
      strip.current?.querySelector<HTMLElement>("[role=slider], button")?.focus();
    refocus.current = false;
  });

  function xOf({ clientX }: PointerEvent): number {
    const { left, width } = (strip.current as HTMLElement).getBoundingClientRect();
    return clamp(Math.round((EDGE * (2 * ((clientX - left) / width) - 1)) / STEP) * STEP);
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button || !event.isPrimary) return;
    const from = xOf(event);
    const held = (event.target as HTMLElement).closest<HTMLElement>("[data-part]")?.dataset.part;
    let gapAt = (x: number) => between(from, x);
    if (gap && held === "whole") gapAt = (x) => shifted(gap, x - from);
    else if (gap && held) gapAt = (x) => withEnd(gap, Number(held), x);
    drag.current = { fromPixel: event.clientX, gapAt, moved: false, changed: false };
  }

  function onPointerMove(event: PointerEvent): void {
    const now = drag.current;
    if (!now || !event.isPrimary || !event.buttons) return;
    if (!now.moved && Math.abs(event.clientX - now.fromPixel) < SLACK_PIXELS) return;
    now.moved = true;
    strip.current?.setPointerCapture(event.pointerId); // so that the drag does not end in a click
    const next = now.gapAt(xOf(event));
    if (String(next) === String(settings.value.gap)) return;
    changeData({ gap: next }, !now.changed);
    now.changed = true;
  }

  function release(): void {
    drag.current = undefined;
  }

  function replace(next: Gap | null): void {
    refocus.current = true;
    changeData({ gap: next });
  }

  function onKeyDown(event: KeyboardEvent, end: number): void {
    const now = settings.value.gap;
    if (now && event.key in ARROWS) {
      changeData({ gap: withEnd(now, end, now[end] + STEP * ARROWS[event.key]) }, !event.repeat);
    } else if (event.key === "Delete" || event.key === "Backspace") replace(null);
    else return;
    event.preventDefault();
  }

  const across = (x: number) => `${(50 * (x + EDGE)) / EDGE}%`;
  return (
    <div class="gap-editor" style={{ marginInline: `${(50 * margin) / (EDGE + margin)}%` }}>
      <div
        ref={strip}
        class="gap-strip"
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={release}
        onPointerCancel={release}
      >
        {gap ? (
          <>
            <div data-part="whole" style={{ left: across(gap[0]), right: across(-gap[1]) }} />
            {gap.map((x, end) => (
              <div
                key={end}
                data-part={end}
                style={{ left: across(x) }}
                role="slider"
                tabIndex={0}
                aria-label={`The gap's ${end ? "right" : "left"} side`}
                aria-valuenow={x}
                aria-valuemin={-EDGE}
                aria-valuemax={EDGE}
                onKeyDown={(event) => onKeyDown(event, end)}
              />
            ))}
          </>
        ) : (
          <button type="button" onClick={() => replace(FIRST_GAP)}>
            Drag here to cut a gap in the data
          </button>
        )}
      </div>
      {!gap && holeOf(settings.value).length > 0 && <p>The pale part has no points.</p>}
      {gap && (
        <p>
          No points from x = {gap.map(minus).join(" to ")}.{" "}
          <button type="button" onClick={() => replace(null)}>
            Close the gap
          </button>
        </p>
      )}
    </div>
  );
}

/** From `fixed` towards `x`, as far as a gap may reach. */
function between(fixed: number, x: number): Gap {
  const rightwards = x === fixed ? fixed < 0 : x > fixed;
  return withEnd([fixed, fixed], Number(rightwards), x);
}

function withEnd(gap: Gap, end: number, x: number): Gap {
  const [fixed, direction] = end ? [gap[0], 1] : [gap[1], -1];
  const width = Math.min(limits.maxGap, Math.max(limits.minGap, direction * (x - fixed)));
  const moved = clamp(tidy(fixed + direction * width));
  return end ? [fixed, moved] : [moved, fixed];
}

function shifted([left, right]: Gap, by: number): Gap {
  const step = Math.max(-EDGE - left, Math.min(EDGE - right, by));
  return [tidy(left + step), tidy(right + step)];
}

/** A link may give a gap such as 0.1,4, and sums with that leave stray digits. */
function tidy(x: number): number {
  return Math.round(x * 1e6) / 1e6;
}
