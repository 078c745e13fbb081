import { counted } from "../../base/numbers";
import { neuronsOf } from "../../network/network";
import { type Focus, marksOf } from "./focus";

const [LEFT, MIDDLE, RIGHT, WIDTH] = [18, 130, 232, 260];

/** The network. A line's width is the size of its weight. */
export function Diagram(focus: Focus) {
  const neurons = neuronsOf(focus.weights);
  const gap = Math.max(12, Math.min(48, 260 / neurons.length));
  const height = Math.max(140, gap * neurons.length + 8);
  const centre = height / 2;
  const largest = Math.max(...neurons.flatMap(({ x, y, output }) => [x, y, output].map(Math.abs)));
  const inputAt = [centre - 36, centre + 36];

  function wire(x0: number, y0: number, x1: number, y1: number, weight: number) {
    const bend = (x0 + x1) / 2;
    return (
      <path
        class={weight < 0 ? "wire negative" : "wire"}
        d={`M${x0} ${y0}C${bend} ${y0} ${bend} ${y1} ${x1} ${y1}`}
        stroke-width={0.6 + Math.min(6, gap / 5) * (Math.abs(weight) / largest)}
      />
    );
  }

  const node = (x: number, y: number, radius: number, name: string | number) => (
    <g transform={`translate(${x} ${y})`}>
      <circle r={radius} />
      <text dy="0.35em" font-size={Math.min(12, 1.25 * radius)}>
        {name}
      </text>
    </g>
  );

  return (
    <>
      <svg
        class="diagram"
        viewBox={`0 0 ${WIDTH} ${height}`}
        role="img"
        aria-label={`Two inputs feed ${counted(neurons.length, "neuron")}, which feed one score.`}
      >
        {neurons.map(({ x, y, output }, neuron) => {
          const at = centre + gap * (neuron - (neurons.length - 1) / 2);
          return (
            <g key={neuron} {...marksOf(focus, neuron)}>
              {wire(LEFT, inputAt[0], MIDDLE, at, x)}
              {wire(LEFT, inputAt[1], MIDDLE, at, y)}
              {wire(MIDDLE, at, RIGHT, centre, output)}
              {node(MIDDLE, at, Math.min(14, gap / 2 - 0.5), neuron + 1)}
            </g>
          );
        })}
        {node(LEFT, inputAt[0], 14, "x")}
        {node(LEFT, inputAt[1], 14, "y")}
        {node(RIGHT, centre, 22, "score")}
      </svg>
      <p class="legend">
        <span class="swatch a">Positive weight</span>
        <span class="swatch b">Negative</span>
      </p>
    </>
  );
}
