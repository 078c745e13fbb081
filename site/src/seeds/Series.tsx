import { type Point, through } from "../figures/Chart";

interface Props {
  name: string;
  colour: "orange" | "purple";
  points: Point[]; // in pixels
  marked: number; // the place of the point to mark
  nameAbove?: boolean;
}

/** A line with a dot at each point, and its name at the far end. */
export function Series({ name, colour, points, marked, nameAbove }: Props) {
  const [x, y] = points[points.length - 1];
  return (
    <g class={colour}>
      <path class="line" d={through(points)} />
      {points.map(([cx, cy], at) => (
        <circle
          key={cx}
          class={at === marked ? "marked" : ""}
          {...{ cx, cy }}
          r={at === marked ? 6 : 3}
        />
      ))}
      <text class="label" x={x} y={y + (nameAbove ? -12 : 22)} text-anchor="end">
        {name}
      </text>
    </g>
  );
}
