import { useState } from "preact/hooks";
import { fixed } from "../../base/numbers";
import type { View } from "../explorer";
import { FeatureButton, ModelMenu, Toolbar } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { naming } from "../study";
import { capital } from "../words";

const FIRST = 10;
const MOST = 200;

/** For each old feature, the one most like it in the chosen model's top list. */
export function StandIns({ explorer }: View) {
  const { study, controls, nouns } = explorer;
  const [open, setOpen] = useState(false);
  if (!study.models.some(({ stand_ins }) => stand_ins.length)) return null;
  const [model, chosen] = [explorer.model.value, explorer.feature.value];
  const { times } = naming(controls);
  const weight = controls[0].importance;
  const all = model.stand_ins.toSorted(
    (a, b) => times(b.old) - times(a.old) || weight[b.old] - weight[a.old],
  );
  const within = all.some(({ within_classes }) => within_classes !== null);
  const shown = all.filter((pair, at) => at < (open ? MOST : FIRST) || pair.old === chosen);
  return (
    <Figure
      name="stand-ins"
      title={`Which new ${nouns.feature} is most like each old one?`}
      table={() => [
        ["model", "old", "new", "correlation", "within_classes"],
        all.map((pair) => [
          model.name,
          study.features[pair.old],
          study.features[pair.new],
          pair.correlation,
          pair.within_classes,
        ]),
      ]}
      caption={`The old ${nouns.feature}s named most often come first. Beside each is the new ${nouns.feature} in this model’s top ${study.top} that is most correlated with it. At 1 or −1 it would be a perfect copy.${within ? ` Two ${nouns.feature}s may correlate just because both follow the ${nouns.label}, so the match is made within ${nouns.label}s.` : ""} No swap was tested here.`}
    >
      <ModelMenu explorer={explorer} side="model" label="Model whose stand-ins are shown" />
      {all.length ? (
        <Toolbar label="Stand-ins" class={`stand-ins tone-${model.role}`}>
          <div class="note">
            <span>Old {nouns.feature}</span>
            <span>{capital(`new ${nouns.feature}`)}</span>
            <span>Overall</span>
            {within && <span>Within {nouns.label}s</span>}
          </div>
          {shown.map((pair) => (
            <div key={pair.old} class="stand-in">
              <FeatureButton explorer={explorer} feature={pair.old} />
              <FeatureButton explorer={explorer} feature={pair.new} />
              <Strength correlation={pair.correlation} />
              {pair.within_classes !== null && <Strength correlation={pair.within_classes} />}
            </div>
          ))}
        </Toolbar>
      ) : (
        <p>
          {model.name} has replaced no {nouns.feature}s, so it has no stand-ins. Choose a far model.
        </p>
      )}
      {all.length > FIRST && (
        <button
          type="button"
          class="quiet"
          aria-expanded={open}
          data-unsaved
          onClick={() => setOpen(!open)}
        >
          {open ? "Show fewer" : `Show ${Math.min(MOST, all.length) - FIRST} more`}
        </button>
      )}
    </Figure>
  );
}

function Strength({ correlation }: { correlation: number }) {
  return (
    <span class="strength">
      {fixed(correlation, 2)}
      <span class="bar" style={{ width: `${100 * Math.abs(correlation)}%` }} />
    </span>
  );
}
