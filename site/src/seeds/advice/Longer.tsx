import { scaleLinear } from "d3-scale";
import { counted, fixed } from "../../base/numbers";
import { Chart } from "../../figures/Chart";
import { axisStart, scatter } from "../../grid/fits";

interface Props {
  before: number[];
  after: number[];
  epochs: [before: number, after: number];
  good: number;
}

/** Each seed's score after the usual training, joined to its score after much more. */
export function Longer({ before, after, epochs, good }: Props) {
  const start = axisStart([...before, ...after]);
  return (
    <div class="lesson-figure">
      <Chart
        label={`F1 of ${counted(before.length, "seed")}, before and after longer training`}
        height={240}
        across={{
          scale: scaleLinear().domain([-0.2, 1.2]),
          ticks: [0, 1],
          write: (end) => counted(epochs[end], "epoch"),
        }}
        up={{
          title: "Test F1",
          scale: scaleLinear().domain([start, 1]),
          write: (f1) => fixed(f1, start < 0.97 ? 2 : 3),
        }}
      >
        {(x, y) =>
          before.map((f1, place) => {
            const [x1, x2] = [0, 1].map((end) => x(end + 0.16 * scatter(place)));
            const [y1, y2] = [y(f1), y(after[place])];
            return (
              <g key={place} class={f1 >= good ? "purple" : "orange"}>
                <line class="line faint" {...{ x1, x2, y1, y2 }} />
                <circle cx={x1} cy={y1} r={2.5} opacity={0.6} />
                <circle cx={x2} cy={y2} r={2.5} opacity={0.6} />
              </g>
            );
          })
        }
      </Chart>
    </div>
  );
}
