/** One row for the ordinary fits and one for each far fit: scores, disagreement and answers. */
import { counted, fixed, percent } from "../base/numbers";
import type { Knot } from "../figures/square";
import { meanDisagreement } from "../network/disagreement";
import { logits, type Weights } from "../network/network";
import { FarPicture, farColour } from "./FarMap";
import type { Box } from "./Hole";
import { accuracySpan, type Scored } from "./verdict";

export interface Row extends Scored {
  note?: string;
  inHole?: number; // its accuracy on the points in the hole, once that is filled
}

interface Props {
  ordinary: readonly Row[];
  far: readonly Row[];
  hole?: readonly Box[];
  point?: Knot;
}

export function FarTable({ ordinary, far, hole, point }: Props) {
  const seeds = ordinary.map(({ weights }) => weights);
  const filled = ordinary[0].inHole !== undefined;

  function cells(fits: readonly Row[]) {
    const weights = fits.map((fit) => fit.weights);
    const apart = meanDisagreement(weights, seeds);
    return (
      <>
        <td>{accuracySpan(fits.map(({ accuracy }) => accuracy))}</td>
        {filled && <td class="in-hole">{accuracySpan(fits.map(({ inHole = 0 }) => inHole))}</td>}
        <td class="apart" style={{ "--share": apart ?? 0 }}>
          {apart === undefined ? "–" : percent(apart)}
        </td>
        {point && <td>{answers(weights, point)}</td>}
      </>
    );
  }

  return (
    <table class="far-table">
      <thead>
        <tr>
          <th scope="col">Fit</th>
          <th scope="col">Test accuracy</th>
          {filled && <th scope="col">In the hole</th>}
          <th scope="col">Disagrees with the seeds on</th>
          {point && <th scope="col">Says at ({point.map((at) => fixed(at, 1)).join(", ")})</th>}
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">
            <div>
              <FarPicture ordinary={seeds} far={[]} hole={hole} />
              <span>{counted(seeds.length, "seed")}</span>
            </div>
          </th>
          {cells(ordinary)}
        </tr>
        {far.map((fit, place) => (
          <tr key={place} class={farColour(place)}>
            <th scope="row">
              <div>
                <FarPicture ordinary={[]} far={[fit.weights]} firstFar={place} hole={hole} />
                <span>
                  Far fit {place + 1}
                  {fit.note && <small>{fit.note}</small>}
                </span>
              </div>
            </th>
            {cells([fit])}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function answers(fits: Weights[], point: Knot) {
  const orange = fits.filter((weights) => logits(weights, Float32Array.from(point))[0] > 0).length;
  const said = (count: number, colour: string, name: string) =>
    count > 0 && <div class={name}>{fits.length > 1 ? `${count} ${colour}` : colour}</div>;
  return (
    <>
      {said(orange, "orange", "class-a")}
      {said(fits.length - orange, "purple", "class-b")}
    </>
  );
}
