import "./far-fits.css";

/** A hole is one or more of these, which may overlap. See pywasm/holes.py. */
export type Box = readonly [left: number, right: number, bottom: number, top: number];

/** A veil over the part of the square that has no data. Put it inside an svg.square. */
export function Hole({ boxes }: { boxes: readonly Box[] }) {
  const path = boxes.map(([left, right, bottom, top]) => {
    return `M${left} ${-top}H${right}V${-bottom}H${left}Z`;
  });
  return boxes.length ? <path class="hole" d={path.join("")} /> : null;
}
