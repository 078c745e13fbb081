import { useMemo } from "preact/hooks";
import { counted } from "../../base/numbers";
import type { View } from "../explorer";
import { FeatureName, ModelButton, Toolbar } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { namedBy, rankIn } from "../study";
import { capital, rankText } from "../words";
import "./rank-grid.css";

const MOST_FEATURES = 60;
const MOST_CONTROLS = 12;

/** Features by controls: the rank of every feature that some control names. */
export function RankGrid({ explorer }: View) {
  const { study, controls, nouns } = explorer;
  const named = useMemo(() => namedBy(controls, study.top), [controls, study]);
  const models = controls.slice(0, MOST_CONTROLS);
  const core = named.filter(({ times }) => times === controls.length).length;
  const shown = named.slice(0, MOST_FEATURES);
  const [chosen, chosenModel] = [explorer.feature.value, explorer.model.value];
  const bands = [
    { title: `${core} in every list`, class: "core", features: shown.slice(0, core) },
    { title: `${named.length - core} in only some`, class: "", features: shown.slice(core) },
  ].filter(({ features }) => features.length);

  return (
    <Figure
      name="ranks"
      title={`The top ${counted(study.top, nouns.feature)} of ${counted(controls.length, "control")}`}
      table={() => [
        [nouns.feature, "lists", ...controls.map(({ name }) => name)],
        named.map(({ feature, times }) => [
          study.features[feature],
          times,
          ...controls.map(({ rank }) => rank[feature]),
        ]),
      ]}
      caption={
        <>
          Each number is a rank, and 1 is the most important. A blank is outside that model’s top{" "}
          {study.top}.{study.marked.length > 0 && " A star marks a PAM50 gene."} Choose a{" "}
          {nouns.feature} to follow it through every figure.
          {(shown.length < named.length || models.length < controls.length) &&
            ` ${capital(counted(shown.length, nouns.feature))} and ${models.length} controls are drawn; the CSV has all.`}
        </>
      }
    >
      <div class="grid">
        <Toolbar label="Controls" class="models">
          {models.map((model) => (
            <ModelButton key={model.name} explorer={explorer} model={model} />
          ))}
        </Toolbar>
        <Toolbar label={`${capital(nouns.feature)}s and their ranks`} class="bands">
          {bands.map(({ title, features, ...band }) => (
            <div key={title} class={`band ${band.class}`} style={{ "--count": features.length }}>
              <span class="band-title">{title}</span>
              {features.map(({ feature }) => {
                const ranks = models.map((model) => rankIn(model, feature));
                return (
                  <button
                    key={feature}
                    type="button"
                    class="strip"
                    title={study.features[feature]}
                    aria-description={`In each control: ${ranks.map(rankText).join(", ")}`}
                    aria-pressed={feature === chosen}
                    onClick={() => explorer.toggle(feature)}
                  >
                    <span class="label">
                      <FeatureName explorer={explorer} feature={feature} />
                    </span>
                    {ranks.map((rank, place) => (
                      <span
                        key={place}
                        class={`cell ${shade(rank / study.top)}`}
                        data-chosen={models[place] === chosenModel || undefined}
                      >
                        {rank <= study.top && rank}
                      </span>
                    ))}
                  </button>
                );
              })}
            </div>
          ))}
        </Toolbar>
      </div>
    </Figure>
  );
}

function shade(depth: number): string {
  if (depth > 1) return "";
  if (depth > 0.6) return "low";
  return depth > 0.2 ? "middle" : "high";
}
