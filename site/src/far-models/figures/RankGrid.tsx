import { useMemo } from "preact/hooks";
import { counted, percent } from "../../base/numbers";
import type { View } from "../explorer";
import { FeatureName, SplitMenu, Toolbar } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { namedIn, naming } from "../study";
import { capital, splitsText } from "../words";
import "./rank-grid.css";

const MOST_FEATURES = 44;
const MOST_CONTROLS = 10;

/** Features by controls, in one split: where only the seed differs. */
export function RankGrid({ explorer, brief }: View) {
  const { study, controls, nouns } = explorer;
  const [split, chosen] = [explorer.split.value, explorer.feature.value];
  const named = useMemo(() => namedIn(controls, split), [controls, split]);
  const overall = useMemo(() => naming(controls), [controls]);
  const models = controls.slice(0, MOST_CONTROLS);
  const ranksOf = (feature: number, some = models) =>
    some.map(({ folds }) => folds[split].top.indexOf(feature) + 1 || null);
  const core = named.filter(({ times }) => times === controls.length).length;
  const shown = named.slice(0, MOST_FEATURES);
  const bands = [
    { class: "core", features: shown.slice(0, core) },
    { class: "", features: shown.slice(core) },
  ].filter(({ features }) => features.length);

  return (
    <Figure
      name="ranks"
      title={`The top ${counted(study.top, nouns.feature)} from ${counted(controls.length, "seed")}`}
      table={() => [
        [nouns.feature, "split", "lists", ...controls.map(({ name }) => name), "share_of_all_fits"],
        named.map(({ feature, times }) => [
          study.features[feature],
          split + 1,
          times,
          ...ranksOf(feature, controls),
          overall.times(feature) / overall.fits,
        ]),
      ]}
      caption={
        <>
          {brief
            ? "The stronger the colour, the higher the rank. "
            : `Each number is a rank, and a blank is outside that top ${study.top}. `}
          The grey bars show how often the {nouns.feature} is named over all {splitsText(study)}.
          {!brief && study.marked.length > 0 && " A star marks a PAM50 gene."}
          {(shown.length < named.length || models.length < controls.length) &&
            ` ${capital(counted(shown.length, nouns.feature))} and ${counted(models.length, "seed")} are drawn; the CSV has all.`}
        </>
      }
    >
      <div class="line">
        <SplitMenu explorer={explorer} />
        <output>
          <b class="class-b">{core} in every list</b>, and {named.length - core} in only some.
        </output>
      </div>
      <div class={`grid ${brief ? "brief" : ""}`}>
        <div class="models" aria-hidden="true">
          {models.map(({ name, step }) => (
            <span key={name}>{brief ? `seed\u00a0${step}` : name}</span>
          ))}
          <span>all&nbsp;splits</span>
        </div>
        <Toolbar label={`${capital(nouns.feature)}s and their ranks`} class="bands">
          {bands.map(({ features, ...band }) => (
            <div
              key={band.class}
              class={`band ${band.class}`}
              style={{ "--count": features.length }}
            >
              {features.map(({ feature }) => {
                const ranks = ranksOf(feature);
                const often = overall.times(feature) / overall.fits;
                return (
                  <button
                    key={feature}
                    type="button"
                    class="strip"
                    title={`${study.features[feature]}: named by ${percent(often)} of all fits`}
                    aria-description={`Its ranks: ${ranks.map((rank) => rank ?? "none").join(", ")}`}
                    aria-pressed={feature === chosen}
                    onClick={() => explorer.toggle(feature)}
                  >
                    <span class="label">
                      <FeatureName explorer={explorer} feature={feature} plain={brief} />
                    </span>
                    {ranks.map((rank, place) => (
                      <span key={place} class={`cell ${rank ? shade(rank / study.top) : ""}`}>
                        {!brief && rank}
                      </span>
                    ))}
                    <span class="cell overall">
                      <span style={{ "--often": `${100 * often}%` }} />
                    </span>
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
  if (depth > 0.6) return "low";
  return depth > 0.2 ? "middle" : "high";
}
