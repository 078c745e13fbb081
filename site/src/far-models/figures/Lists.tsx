import { counted, percent } from "../../base/numbers";
import type { View } from "../explorer";
import { FeatureName, Toolbar, VerdictTag } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { byRole, hasShortLists, mean, naming } from "../study";
import {
  capital,
  controlsText,
  family,
  gapRange,
  gapUnit,
  gapValue,
  scoreName,
  scoreRange,
  scoreText,
} from "../words";
import "./lists.css";

const LONGEST = 100;

/** The controls' list beside each far model's, with its score and how often each name comes up. */
export function Lists({ explorer, brief }: View) {
  const { study, controls, leading, nouns } = explorer;
  const short = hasShortLists(study);
  const columns = [
    controls,
    ...[...leading, ...byRole(study, "named")].map((model) => [model]),
  ].map((models, place) => {
    const [model] = models;
    const shares = models.flatMap(({ top_share }) => top_share ?? []);
    return {
      model,
      name: brief ? `List ${place + 1}` : models.length > 1 ? "controls" : model.name,
      features: place ? model.top : study.controls_top,
      score: place ? model.score : study.controls_score,
      share: shares.length && !short ? mean(shares) : null,
      ...naming(models),
    };
  });
  const disjoint =
    short &&
    new Set(columns.flatMap(({ features }) => features)).size === columns.length * study.top;
  const lists = `${counted(columns.length, "list")} of ${counted(study.top, nouns.feature)}`;

  return (
    <Figure
      name="signatures"
      title={disjoint && columns.length > 1 ? `${lists}, with none in common` : lists}
      table={() => [
        ["model", nouns.feature, "fits_naming_it", "fits"],
        columns.flatMap(({ name, features, times, fits }) =>
          features.map((feature) => [name, study.features[feature], times(feature), fits]),
        ),
      ]}
      caption={
        brief
          ? `Gaps are from list 1, before rounding, and brackets hold intervals. These lists were chosen on all the ${nouns.row}s. For a fair score, each split chose its own: the longer a ${nouns.feature}’s shading, the more splits chose it.`
          : `${study.list_note} The shading and percentage show how many of that model’s fits, over all the splits, name the ${nouns.feature}. Scores are ${scoreName(study)}, gaps are against ${controlsText(study)}, and ranges are 95% intervals.${short ? "" : ` A fit’s top ${study.top} hold only the stated share of its importance.`}${study.top > LONGEST ? ` The first ${LONGEST} of each list are drawn; the CSV has all.` : ""}`
      }
    >
      <div class="side-by-side">
        {columns.map(({ model, name, features, score, share, times, fits }, place) => (
          <div key={name} class={`list tone-${model.role}`} data-row={model.name}>
            <p class="which">
              <b>{name}</b> {!brief && <span class="note">{family(study, model).how}</span>}
            </p>
            <p class="score">
              <b>{scoreText(study, score.estimate)}</b>{" "}
              {!brief && place > 0 && <VerdictTag verdict={model.verdict} />}
            </p>
            <p class="note">
              {place > 0 && `${gapValue(study, model.gap.estimate)} ${gapUnit(study)} `}
              <span class="unbroken">
                ({place ? gapRange(study, model.gap) : scoreRange(study, score)})
              </span>
              {share !== null && (
                <span class="share">Lists hold {percent(share)} of importance</span>
              )}
            </p>
            <Toolbar label={`${capital(nouns.feature)}s of ${name}`} class="members">
              {features.slice(0, LONGEST).map((feature) => (
                <button
                  key={feature}
                  type="button"
                  class="member"
                  title={`Named by ${times(feature)} of ${counted(fits, "fit")}`}
                  aria-pressed={explorer.feature.value === feature}
                  onClick={() => explorer.toggle(feature)}
                >
                  <span class="often" style={{ width: `${(100 * times(feature)) / fits}%` }} />
                  <span class="text">
                    <FeatureName explorer={explorer} feature={feature} plain={brief} />
                  </span>
                  {!brief && <span class="times">{percent(times(feature) / fits)}</span>}
                </button>
              ))}
            </Toolbar>
          </div>
        ))}
      </div>
    </Figure>
  );
}
