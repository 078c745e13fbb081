/** The toy as three small pictures, for a card that links to it. */
import { useMemo } from "preact/hooks";
import { counted } from "../base/numbers";
import { FarPicture, farColour } from "../far-fits/FarMap";
import { accuracySpan } from "../far-fits/verdict";
import { unpackSample } from "../network/packed";
import { type Stored, unpackFits } from "./stored";
import "./toy.css";

export function FarToyCard(stored: Stored) {
  const [ordinary, far] = useMemo(() => [stored.ordinary, stored.far].map(unpackFits), [stored]);
  const shared = { hole: stored.hole, sample: unpackSample(stored.train) };
  return (
    <div class="far-toy-card">
      <div>
        <FarPicture {...shared} ordinary={ordinary.map(({ weights }) => weights)} far={[]} />
        <b>{counted(ordinary.length, "seed")}</b>
        {accuracySpan(ordinary.map(({ accuracy }) => accuracy))} right
      </div>
      {far.map(({ weights, accuracy }, place) => (
        <div key={place} class={farColour(place)}>
          <FarPicture {...shared} ordinary={[]} far={[weights]} firstFar={place} />
          <b>Far fit {place + 1}</b>
          {accuracySpan([accuracy])} right
        </div>
      ))}
    </div>
  );
}
