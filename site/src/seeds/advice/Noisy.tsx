import { scaleLinear } from "d3-scale";
import { useMemo, useState } from "preact/hooks";
import { percent } from "../../base/numbers";
import { Chart } from "../../figures/Chart";
import { FitCard } from "../../grid/FitCard";
import { axisStart, type PackedFit, type Task, unpackFit } from "../../grid/fits";
import { type PackedSample, unpackSample } from "../../network/packed";
import { Series } from "../Series";
import { WidthSlider } from "../sliders";

interface Props {
  task: Task;
  widths: { neurons: number; train: number; test: number; fit: PackedFit }[];
  points: PackedSample;
}

/** Accuracy on the noisy training points and on new ones, as the network grows. */
export function Noisy({ task, widths, points }: Props) {
  const [place, setPlace] = useState(widths.length - 1);
  const sample = useMemo(() => unpackSample(points), [points]);
  const start = axisStart(widths.flatMap(({ train, test }) => [train, test - 0.02]));
  const rows = widths.map((w) => `${w.neurons}: ${percent(w.train)} and ${percent(w.test)}`);
  return (
    <div class="lesson-figure">
      <div class="split">
        <Chart
          label={`Training and test accuracy, by neurons. ${rows.join("; ")}`}
          height={(width) => (width < 450 ? 200 : 300)}
          across={{
            title: "Neurons",
            scale: scaleLinear().domain([-0.5, widths.length - 0.8]),
            ticks: [...widths.keys()],
            write: (at) => `${widths[at].neurons}`,
          }}
          up={{
            title: "Accuracy",
            scale: scaleLinear().domain([start, 1]),
            write: (p) => percent(p),
          }}
        >
          {(x, y) => (
            <>
              <Series
                name="training points"
                colour="orange"
                points={widths.map(({ train }, at) => [x(at), y(train)])}
                marked={place}
                nameAbove
              />
              <Series
                name="new points"
                colour="purple"
                points={widths.map(({ test }, at) => [x(at), y(test)])}
                marked={place}
              />
            </>
          )}
        </Chart>
        <div class="controls side">
          <FitCard task={task} fit={unpackFit(widths[place].fit)} sample={sample} />
          <WidthSlider widths={widths} place={place} onInput={setPlace} />
        </div>
      </div>
    </div>
  );
}
