import { scaleLinear, scaleSqrt } from "d3-scale";
import { brief, whole } from "../../base/numbers";
import { AcrossAxis, UpAxis } from "../../figures/axis";
import type { Frame } from "../../python/protocol";

/** The early epochs get more room, since most of what happens, happens early. */
export function LossCurve({
  frames,
  now,
  epochs,
}: {
  frames: Frame[];
  now: Frame;
  epochs: number;
}) {
  const finite = frames.filter(({ loss }) => Number.isFinite(loss));
  const x = scaleSqrt([0, epochs], [0, 100]);
  const y = scaleLinear([0, Math.max(...finite.map(({ loss }) => loss))], [100, 0]).nice(2);
  const ticks = [...new Set([0, 0.02, 0.1, 0.4, 1].map((share) => Math.round(share * epochs)))];
  const caption = `Epoch ${whole(now.epoch)}: training loss ${brief(now.loss)}`;
  return (
    <div class="loss-curve">
      <svg role="img" aria-label={`Loss curve. ${caption}`}>
        <UpAxis scale={{ at: (loss) => `${y(loss)}%`, ticks: y.ticks(2) }} write={brief} />
        <AcrossAxis scale={{ at: (epoch) => `${x(epoch)}%`, ticks }} write={whole} />
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path d={`M${finite.map(({ epoch, loss }) => `${x(epoch)} ${y(loss)}`).join("L")}`} />
        </svg>
        {finite.includes(now) && <circle cx={`${x(now.epoch)}%`} cy={`${y(now.loss)}%`} r={5} />}
      </svg>
      <b>{caption}</b>
    </div>
  );
}
