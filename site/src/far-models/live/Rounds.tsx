import { percent, points } from "../../base/numbers";
import { AcrossAxis, scaleOver, UpAxis } from "../../figures/axis";
import type { Round } from "./experiment";

const FEWEST = 6;
const MOST = 9;

/** The accuracy of the latest networks, in the order in which they were trained. */
export function Rounds({ rounds, revealed }: { rounds: Round[]; revealed: boolean }) {
  const shown = rounds.slice(-MOST);
  const x = scaleOver([-0.3, Math.max(FEWEST, shown.length) - 0.7]);
  const y = scaleOver([0.48, 1], true, 5);
  const told = shown.map(
    ({ banned, accuracy }) => `${percent(accuracy)} with ${banned.length} banned`,
  );
  return (
    <div>
      <div class="plot">
        <svg role="img" aria-label={`Test accuracy: ${told.join(", ") || "none yet"}`}>
          <UpAxis scale={y} write={(tick) => `${points(tick)}%`} />
          <AcrossAxis
            scale={{ ...x, ticks: [...shown.keys()] }}
            write={(round) => String(shown[round].banned.length)}
          />
          <text x="1%" y={y.at(0.5)} dy="-0.4em">
            a coin toss
          </text>
          {shown.map(({ accuracy, ceiling }, round) => (
            <g key={round} class="whisker tone-control">
              {revealed && (
                <line
                  class="ceiling"
                  x1={x.at(round - 0.35)}
                  x2={x.at(round + 0.35)}
                  y1={y.at(ceiling)}
                  y2={y.at(ceiling)}
                />
              )}
              {round > 0 && (
                <line
                  x1={x.at(round - 1)}
                  y1={y.at(shown[round - 1].accuracy)}
                  x2={x.at(round)}
                  y2={y.at(accuracy)}
                />
              )}
              <circle cx={x.at(round)} cy={y.at(accuracy)} r={4} />
              <text class="score" x={x.at(round)} y={y.at(accuracy)} dy="-0.8em">
                {percent(Math.round(100 * accuracy) / 100)}
              </text>
            </g>
          ))}
        </svg>
      </div>
      <div class="axis-title">test accuracy, by the number of features banned</div>
    </div>
  );
}
