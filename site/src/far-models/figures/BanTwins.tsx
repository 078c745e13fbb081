import type { View } from "../explorer";
import { Figure } from "../parts/Figure";
import { gapColumn, ModelRows } from "../parts/Rows";
import type { Interval, Model } from "../study";

/** Each far model against a twin that was simply trained without the old features. */
export function BanTwins({ explorer }: View) {
  const models = explorer.chain.filter((model) => model.against_ban);
  if (!models.length) return null;
  const lead = (model: Model) => model.against_ban as Interval;
  function outcome(model: Model): string {
    if (lead(model).low > 0) return "Pushing wins";
    return lead(model).high < 0 ? "Deleting wins" : "No clear winner";
  }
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
      caption="Each bar is a 95% interval. One that crosses the dashed line shows no clear winner."
    >
      <ModelRows
        explorer={explorer}
        models={models}
        columns={[
          gapColumn(explorer.study, "ahead of its twin", models, lead),
          { heading: "Outcome", cell: outcome },
        ]}
      />
    </Figure>
  );
}
