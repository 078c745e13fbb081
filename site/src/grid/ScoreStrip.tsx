import { counted, fixed, span } from "../base/numbers";
import { AcrossAxis, scaleOver } from "../figures/axis";
import { scatter } from "./fits";
import "./grid.css";

interface Props {
  scores: number[];
  newest?: number; // the place of the dot to mark; by default the last
  from: number; // where the axis starts
}

/** Fits as dots along an F1 axis. A new dot drops in, and the earlier ones stay put. */
export function ScoreStrip({ scores, from, newest = scores.length - 1 }: Props) {
  const scale = scaleOver([from, 1]);
  const places = from < 0.97 ? 2 : 3;
  const label = `${counted(scores.length, "fit")}, with F1 of ${span(scores)}`;
  return (
    <svg class="score-strip" role="img" aria-label={scores.length ? label : "An empty F1 axis"}>
      <text class="score-name" y="50%" dx="-1.6em" dy="0.35em">
        F1
      </text>
      <AcrossAxis scale={scale} write={(f1) => fixed(f1, places)} rules />
      {scores.map((f1, place) => (
        <circle
          key={place}
          class={place === newest ? "newest" : undefined}
          cx={scale.at(f1)}
          cy={28 + 42 * scatter(place)}
          r={place === newest ? 6 : scores.length > 200 ? 2.5 : 4}
        />
      ))}
    </svg>
  );
}
