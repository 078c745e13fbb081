import { scaleOver } from "../../figures/axis";
import type { View } from "../explorer";
import { Figure } from "../parts/Figure";
import { ModelRows, Ticks, Whisker } from "../parts/ModelRows";
import type { Interval, Model } from "../study";
import { points, range, signed } from "../words";

/** Each far model against a twin that was simply trained without the old features. */
export function BanTwins({ explorer }: View) {
  const models = explorer.chain.filter((model) => model.against_ban);
  if (!models.length) return null;
  const lead = (model: Model) => model.against_ban as Interval;
  const scale = scaleOver([0, ...models.map(lead).flatMap(({ low, high }) => [low, high])]);
  function outcome(model: Model): string {
    if (lead(model).low > 0) return "Pushing wins";
    return lead(model).high < 0 ? "Deleting wins" : "A tie";
  }
  const drawn = (model: Model) => (
    <svg
      role="img"
      aria-label={`${signed(lead(model).estimate)} points, from ${range(lead(model), signed)}`}
    >
      <line class="reference" x1={scale.at(0)} x2={scale.at(0)} y2="100%" />
      <Whisker scale={scale} interval={lead(model)} />
    </svg>
  );
  return (
    <Figure
      name="twins"
      title={`Pushing away, against deleting the old ${explorer.nouns.feature}s`}
      table={() => [
        ["model", "lead_over_twin", "low", "high"],
        models.map((model) => [
          model.name,
          lead(model).estimate,
          lead(model).low,
          lead(model).high,
        ]),
      ]}
      caption="Each bar is a 95% interval. One that crosses the dashed line is a tie."
    >
      <ModelRows
        explorer={explorer}
        models={models}
        columns={[
          {
            heading: <Ticks title="Points ahead of its twin" scale={scale} write={points} />,
            class: "drawn",
            cell: drawn,
          },
          { heading: "Outcome", cell: outcome },
        ]}
      />
    </Figure>
  );
}
