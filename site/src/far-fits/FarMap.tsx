/** Ordinary fits and far fits on one square, striped where they disagree. */
import type { ComponentChildren } from "preact";
import { useId, useMemo } from "preact/hooks";
import { Dots } from "../figures/FitPlot";
import { clamp, EDGE, type Knot } from "../figures/square";
import type { Sample, Weights } from "../network/network";
import { type Box, Hole } from "./Hole";
import { agreement, traced } from "./traced";
import "./far-fits.css";

export interface Drawn {
  ordinary: readonly Weights[];
  far: readonly Weights[];
  firstFar?: number; // how many far fits came before these, which decides their colours
  hole?: readonly Box[];
  sample?: Sample;
  children?: ComponentChildren; // more SVG, in the units of square.ts
}

const VIEW = `${-EDGE} ${-EDGE} ${2 * EDGE} ${2 * EDGE}`;
const SQUARE = `M${-EDGE} ${-EDGE}H${EDGE}V${EDGE}H${-EDGE}Z`;
const MOST_DOTS = 600;
const COLOURS = 4;
const ARROWS: Record<string, Knot> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** The class that gives the far fit in this place its colour. */
export function farColour(place: number): string {
  return `far-colour-${1 + (place % COLOURS)}`;
}

/** A picture only, for thumbnails. The text beside it must say what it shows. */
export function FarPicture(drawn: Drawn) {
  return (
    <svg class="square far-picture" viewBox={VIEW} aria-hidden="true">
      <Layers {...drawn} />
    </svg>
  );
}

interface Props extends Drawn {
  label: string;
  point: Knot | undefined;
  onPoint: (point: Knot | undefined) => void;
}

/** The reader chooses a point on it with a click or with the arrow keys. */
export function FarMap({ label, point, onPoint, ...drawn }: Props) {
  const choose = (x: number, y: number) =>
    onPoint([clamp(Math.round(x * 10) / 10), clamp(Math.round(y * 10) / 10)]);

  function onClick({ currentTarget, clientX, clientY }: MouseEvent): void {
    const toSquare = (currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toSquare);
    choose(x, -y);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const [x, y] = point ?? [0, 0];
    const arrow = ARROWS[event.key];
    if (arrow) choose(x + arrow[0], y + arrow[1]);
    else if (event.key === "Enter" || event.key === " ") choose(x, y);
    else if (event.key === "Escape") onPoint(undefined);
    else return;
    event.preventDefault();
  }

  return (
    <svg
      class="square far-map"
      viewBox={VIEW}
      role="application"
      aria-label={`${label} Use the arrow keys to choose a point, and the table gives each answer.`}
      tabindex={0}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      <Layers {...drawn} />
      {point && (
        <g class="asked" transform={`translate(${point[0]} ${-point[1]})`}>
          <circle r={0.52} />
          <text>?</text>
        </g>
      )}
    </svg>
  );
}

function Layers({ ordinary, far, firstFar = 0, hole = [], sample, children }: Drawn) {
  const stripes = useId();
  const fits = [...ordinary, ...far];
  const { some, all } = useMemo(() => agreement(fits), fits);
  const rows = useMemo(() => [...(sample?.labels.subarray(0, MOST_DOTS).keys() ?? [])], [sample]);
  return (
    <>
      <path class="region-b" d={SQUARE} />
      <path class="region-a" d={all} />
      <Hole boxes={hole} />
      {fits.length > 1 && (
        <>
          <pattern
            id={stripes}
            width={0.5}
            height={0.5}
            patternUnits="userSpaceOnUse"
            patternTransform="rotate(45)"
          >
            <rect class="region-b" width={0.5} height={0.5} />
            <rect class="region-a" width={0.25} height={0.5} />
          </pattern>
          <path fill={`url(#${stripes})`} fill-rule="evenodd" d={some + all} />
        </>
      )}
      {sample && <Dots sample={sample} rows={rows} />}
      <g class="seed-lines" stroke-opacity={Math.min(0.9, 1.8 / Math.sqrt(ordinary.length))}>
        {ordinary.map((weights, place) => (
          <path key={place} d={traced(weights).edge} />
        ))}
      </g>
      {far.map((weights, place) => (
        <g key={place} class={`far-line ${farColour(firstFar + place)}`}>
          <path d={traced(weights).edge} />
          <path d={traced(weights).edge} />
        </g>
      ))}
      {children}
    </>
  );
}

export function FarLegend() {
  return (
    <p class="far-legend">
      <span class="all-a">All say orange</span>
      <span class="all-b">All say purple</span>
      <span class="split">They disagree</span>
    </p>
  );
}
