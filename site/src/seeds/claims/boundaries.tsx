import type { FunctionComponent } from "preact";
import { regionBelow } from "../../figures/square";
import type { Task } from "../../grid/fits";
import { pick, picked } from "./picked";

/** Every seed's fit at one width, summed up. */
export interface Width {
  neurons: number;
  parameters: number;
  low: number; // nine fits in ten lie from `low` to `high`
  median: number;
  high: number;
  good: number; // the share of good fits
  tries: number | null; // for a sure chance of one
}

export interface Boundary<More = unknown> extends Task {
  widths: (Width & More)[];
  small: number; // the place of the narrowest width that can match the widest
  bigger: number; // the place of the cheapest width above that
}

/** A figure of one boundary, under a picker if there are several. Every picker sets the same one. */
export function pickable<Own extends Task, Rest>(
  Figure: FunctionComponent<Rest & { boundary: Own }>,
): FunctionComponent<Rest & { boundaries: Own[]; opening: string }> {
  return (props) => {
    const named = (wanted: string | null) => props.boundaries.find(({ name }) => name === wanted);
    const boundary = named(picked.value) ?? (named(props.opening) as Own);
    return (
      <div class="lesson-figure">
        {props.boundaries.length > 1 && <Picker all={props.boundaries} chosen={boundary} />}
        <Figure key={boundary.name} {...props} boundary={boundary} />
      </div>
    );
  };
}

function Picker({ all, chosen }: { all: Task[]; chosen: Task }) {
  return (
    <fieldset class="picker row">
      <legend class="visually-hidden">Boundary</legend>
      {all.map((boundary) => (
        <button
          key={boundary.name}
          type="button"
          class="button"
          aria-pressed={boundary === chosen}
          onClick={() => pick(boundary.name)}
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
