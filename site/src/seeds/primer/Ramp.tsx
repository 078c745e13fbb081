import type { Neuron } from "../../network/network";

interface Props {
  label: string;
  neuron: Neuron;
  full: number; // the value that gets the deepest colour
}

/** One neuron on the square: blank where it is silent, and deepening past its hinge. */
export function Ramp({ label, neuron: { x, y, bias, output }, full }: Props) {
  const id = `ramp${[x, y, bias, output, full].join("_")}`; // useId repeats across render roots
  const steepness = x * x + y * y || 1e-9;
  /** The point nearest the middle at which the weighted sum is `value`. SVG's y runs down. */
  const where = (value: number) => [x, -y].map((part) => (part * (value - bias)) / steepness);
  const [[x1, y1], [x2, y2]] = [where(0), where(full)];
  const reach = 30 / Math.sqrt(steepness);
  const colour = output > 0 ? "var(--orange)" : "var(--purple)";
  const flat = !x && !y;
  return (
    <svg class="square ramp" viewBox="-10 -10 20 20" role="img" aria-label={label}>
      <linearGradient id={id} gradientUnits="userSpaceOnUse" {...{ x1, y1, x2, y2 }}>
        <stop stop-color={colour} stop-opacity={0} />
        <stop stop-color={colour} offset={1} stop-opacity={flat ? Math.max(0, bias / full) : 1} />
      </linearGradient>
      <path class="blank" d="M-10-10H10V10H-10Z" />
      <path fill={`url(#${id})`} d="M-10-10H10V10H-10Z" />
      <path
        class="fitted"
        d={`M${x1 - y * reach} ${y1 - x * reach}l${2 * y * reach} ${2 * x * reach}`}
      />
    </svg>
  );
}
