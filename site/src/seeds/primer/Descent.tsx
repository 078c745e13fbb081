import { scaleLinear, scaleSqrt } from "d3-scale";
import { useEffect, useState } from "preact/hooks";
import { fixed } from "../../base/numbers";
import { prefersReducedMotion } from "../../base/page";
import { Chart, through } from "../../figures/Chart";
import { FitPlot } from "../../figures/FitPlot";
import { type PackedFit, type Task, unpackFit } from "../../grid/fits";
import { Slider } from "../sliders";

type Losses = [along: number, loss: number][];

interface Props {
  task: Task;
  fits: [line: PackedFit, good: PackedFit];
  loss: Losses;
}

function downhill(loss: Losses, place: number): number {
  const heightAt = (at: number) => loss[at]?.[1] ?? Number.POSITIVE_INFINITY;
  return [place - 1, place + 1].reduce((a, b) => (heightAt(b) < heightAt(a) ? b : a), place);
}

/** A ball on the real loss, along the straight path between two fits' weights. */
export function Descent({ task, fits, loss }: Props) {
  const [line, good] = fits.map(unpackFit);
  const [place, setPlace] = useState(Math.round(loss.length * 0.3));
  const [rolling, setRolling] = useState(false);
  useEffect(() => {
    if (!rolling) return;
    if (downhill(loss, place) === place) return setRolling(false);
    const timer = setTimeout(() => setPlace(downhill(loss, place)), 35);
    return () => clearTimeout(timer);
  }, [rolling, place, loss]);

  function roll() {
    let bottom = place;
    while (downhill(loss, bottom) !== bottom) bottom = downhill(loss, bottom);
    if (prefersReducedMotion()) setPlace(bottom);
    else setRolling(true);
  }

  const [along, height] = loss[place];
  const weights = line.weights.map((weight, at) => weight + along * (good.weights[at] - weight));
  const highest = Math.max(...loss.map(([, value]) => value));
  return (
    <div class="lesson-figure">
      <div class="split">
        <div class="controls">
          <Chart
            label="The loss between the two fits, with a ball on it"
            height={170}
            across={{
              scale: scaleLinear().domain([loss[0][0], loss[loss.length - 1][0]]),
              ticks: [0, 1],
              write: (end) => (end ? "good fit" : "straight line"),
            }}
            up={{
              title: "Loss",
              scale: scaleSqrt().domain([0, highest]),
              ticks: [0, 0.3, 1, 3, 10].filter((tick) => tick <= highest),
              write: String,
            }}
          >
            {(x, y) => {
              const hill = through(loss.map(([at, value]) => [x(at), y(value)]));
              return (
                <>
                  <path class="purple area" d={`${hill}V${y(0)}H0Z`} opacity={0.14} />
                  <path class="purple line" d={hill} />
                  <circle class="orange" cx={x(along)} cy={y(height) - 6} r={8} />
                </>
              );
            }}
          </Chart>
          <div class="with-button">
            <Slider
              label="Place the ball"
              value={place}
              max={loss.length - 1}
              shown={`loss ${fixed(height, 2)}`}
              onInput={(value) => {
                setRolling(false);
                setPlace(value);
              }}
            />
            <button type="button" class="button primary" onClick={roll}>
              Let go
            </button>
          </div>
        </div>
        <FitPlot label="The network at the ball" weights={weights} knots={task.knots} />
      </div>
    </div>
  );
}
