import { FitPlot } from "../figures/FitPlot";
import { describe, FitLine } from "../grid/FitCard";
import { linkTo } from "../grid/fits";
import { Office } from "./Office";
import { type Shot, sample, task } from "./script";

/** A scene in the office, with a real fit on the monitor. */
export function Desk({ shot }: { shot: Shot }) {
  const { fit, pinned = [] } = shot;
  const label = fit
    ? describe(fit)
    : "Orange points below a bent boundary, and purple points above";
  const printouts = pinned.map((old) => (
    <a key={old.seed} href={linkTo(task, old)}>
      <FitPlot label={describe(old)} weights={old.weights} />
    </a>
  ));
  return (
    <>
      <Office scene={shot} pinned={printouts}>
        <FitPlot key={label} label={label} weights={fit?.weights} sample={sample} show="all" />
      </Office>
      <p class="under-scene">
        {fit ? (
          <FitLine task={task} fit={fit} hideSeed />
        ) : (
          <span class="muted">Some of Joshua’s training points</span>
        )}
      </p>
    </>
  );
}
