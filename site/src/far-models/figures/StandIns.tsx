import { useState } from "preact/hooks";
import type { View } from "../explorer";
import { FeatureButton, ModelMenu, Toolbar } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { capital, minus } from "../words";

const FIRST = 10;
const MOST = 200;

/** For each old feature, the one most like it in the chosen model's top list. */
export function StandIns({ explorer }: View) {
  const { study, controls, nouns } = explorer;
  const [open, setOpen] = useState(false);
  if (!study.models.some(({ stand_ins }) => stand_ins.length)) return null;
  const [model, chosen] = [explorer.model.value, explorer.feature.value];
  const standing = (feature: number) => controls.reduce((sum, { rank }) => sum + rank[feature], 0);
  const all = model.stand_ins.toSorted((a, b) => standing(a.old) - standing(b.old));
  const shown = all.filter((pair, at) => at < (open ? MOST : FIRST) || pair.old === chosen);
  return (
    <Figure
      name="stand-ins"
      title={`Which ${nouns.feature} stands in for which?`}
      table={() => [
        ["model", "old", "new", "correlation"],
        all.map((pair) => [
          model.name,
          study.features[pair.old],
          study.features[pair.new],
          pair.correlation,
        ]),
      ]}
      caption={`The controls’ favourites come first. Beside each is the new ${nouns.feature} in this model’s top ${study.top} that is most correlated with it. At 1 or −1 it would be a perfect copy.`}
    >
      <ModelMenu
        explorer={explorer}
        side={explorer.model}
        label="Model whose stand-ins are shown"
      />
      {all.length ? (
        <Toolbar label="Stand-ins" class={`stand-ins ${model.method}`}>
          <div class="note">
            <span>Old {nouns.feature}</span>
            <span />
            <span>{capital(`new ${nouns.feature}`)}</span>
            <span>Correlation</span>
          </div>
          {shown.map((pair) => (
            <div key={pair.old} class="stand-in">
              <FeatureButton explorer={explorer} feature={pair.old} />
              <span class="note">→</span>
              <FeatureButton explorer={explorer} feature={pair.new} />
              <span>{minus(pair.correlation.toFixed(2))}</span>
              <span class="track">
                <span class="bar" style={{ width: `${100 * Math.abs(pair.correlation)}%` }} />
              </span>
            </div>
          ))}
        </Toolbar>
      ) : (
        <p>
          {model.name} has replaced no {nouns.feature}s, so it has no stand-ins. Choose a far model.
        </p>
      )}
      {all.length > FIRST && (
        <button type="button" class="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Show fewer" : `Show ${Math.min(MOST, all.length) - FIRST} more`}
        </button>
      )}
    </Figure>
  );
}
