import { scaleLinear, scaleLog } from "d3-scale";
import { useState } from "preact/hooks";
import { counted, fixed, whole } from "../../base/numbers";
import { Chart } from "../../figures/Chart";
import { FitCard } from "../../grid/FitCard";
import { axisStart, type PackedFit, type Task, unpackFit } from "../../grid/fits";
import { Series } from "../Series";
import { WidthSlider } from "../sliders";
import type { Boundary, Width } from "./boundaries";

interface Fits {
  best: PackedFit; // on the validation points
  typical: PackedFit;
}

/** The best fit at a chosen width, beside the typical fit at the largest. */
export function MatchOn({ boundary }: { boundary: Boundary<Fits> }) {
  const { widths } = boundary;
  const [place, setPlace] = useState(boundary.small);
  const last = widths.length - 1;
  const [small, large] = [widths[place], widths[last]];
  const start = axisStart(widths.flatMap(({ best, median }) => [best.f1, median]));
  return (
    <div class="split halves">
      <div class="controls">
        <Chart
          label="The best and the median F1, against the number of parameters"
          height={220}
          across={{
            title: "Parameters",
            scale: scaleLog().domain([0.93 * widths[0].parameters, large.parameters]),
            ticks: widths.filter((_, at) => at % 2 === 0).map((each) => each.parameters),
            write: whole,
          }}
          up={{
            title: "Test F1",
            scale: scaleLinear().domain([start, 1]),
            write: (f1) => fixed(f1, start < 0.97 ? 2 : 3),
          }}
        >
          {(x, y) => (
            <>
              <Series
                name="typical seed"
                colour="purple"
                points={widths.map((width) => [x(width.parameters), y(width.median)])}
                marked={last}
              />
              <Series
                name="best seed"
                colour="orange"
                points={widths.map((width) => [x(width.parameters), y(width.best.f1)])}
                marked={place}
                nameAbove
              />
            </>
          )}
        </Chart>
        <WidthSlider widths={widths} place={place} onInput={setPlace} />
      </div>
      <div class="twins">
        <Contender title="Best" tone="a" task={boundary} width={small} fit={small.best} />
        <Contender title="Typical" tone="b" task={boundary} width={large} fit={large.typical} />
      </div>
    </div>
  );
}

interface ContenderProps {
  title: string;
  tone: "a" | "b";
  task: Task;
  width: Width;
  fit: PackedFit;
}

function Contender({ title, tone, task, width, fit }: ContenderProps) {
  return (
    <div>
      <p class={`heading class-${tone}`}>
        {title}, {counted(width.neurons, "neuron")}
      </p>
      <FitCard task={task} fit={unpackFit(fit)} />
      <p class="heading muted">{width.parameters} parameters</p>
      <div class={`tally class-${tone}`}>
        {Array.from({ length: width.parameters }, (_, at) => (
          <i key={at} />
        ))}
      </div>
    </div>
  );
}
