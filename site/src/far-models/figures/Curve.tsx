import { counted, whole } from "../../base/numbers";
import { AcrossAxis, scaleOver, UpAxis } from "../../figures/axis";
import type { View } from "../explorer";
import { Toolbar, VerdictTag } from "../parts/choices";
import { Figure } from "../parts/Figure";
import {
  capital,
  controlsText,
  gapText,
  marginText,
  scoreName,
  scoreText,
  scoreTick,
} from "../words";

/** The underspecification curve: accuracy as more and more features are given up. */
export function Curve({ explorer }: View) {
  const { study, chain, nouns } = explorer;
  if (!chain.length) return null;
  const { curve, settings, baselines } = study;
  const level = study.controls_score.estimate;
  const floor = level - settings.margin;
  const ends = curve.flatMap(({ gap }) => [level + gap.low, level + gap.high]);
  const x = scaleOver(curve.map((point) => point.old_count));
  const y = scaleOver([...ends, floor - settings.margin / 2, level + settings.margin / 2], true, 5);
  const chosen = curve[chain.indexOf(explorer.model.value) + 1];
  const guessShown = baselines.chance > Math.min(...ends);

  return (
    <Figure
      name="curve"
      title={`${capital(scoreName(study))} as ${nouns.feature}s are given up`}
      table={() => [
        ["step", "given_up", "score", "gap", "gap_low", "gap_high", "verdict"],
        curve.map(({ step, old_count, score, gap, verdict }) => [
          step,
          old_count,
          score.estimate,
          gap.estimate,
          gap.low,
          gap.high,
          verdict,
        ]),
      ]}
      caption={`Each dot is a far model, which avoids the top lists before it. Its bar is the 95% interval of its gap from ${controlsText(study)}. Green dots are equivalent, hollow ones inconclusive and red ones worse. Guessing the commonest ${nouns.label} scores ${scoreText(study, baselines.chance)}${guessShown ? ", the lower dashed line" : ""}.`}
    >
      <p class="note">
        The top dashed line is {controlsText(study)}, at {scoreText(study, level)}, and the green
        reaches {marginText(study)} below it.
      </p>
      <div class="plot">
        <svg role="img" aria-label="Held-out scores along the chain. Its points follow.">
          <rect class="margin" width="100%" height={y.at(floor)} />
          <UpAxis
            scale={{ ...y, ticks: y.ticks.filter((tick) => tick <= 1) }}
            write={(tick) => scoreTick(study, tick)}
          />
          <AcrossAxis scale={{ ...x, ticks: x.ticks.filter(Number.isInteger) }} write={whole} />
          <line class="reference" x2="100%" y1={y.at(level)} y2={y.at(level)} />
          {guessShown && (
            <line
              class="reference"
              x2="100%"
              y1={y.at(baselines.chance)}
              y2={y.at(baselines.chance)}
            />
          )}
          {curve.slice(1).map(({ step, old_count, score, gap, verdict }, before) => (
            <g key={step} class={verdict}>
              <line
                class="path"
                x1={x.at(curve[before].old_count)}
                y1={y.at(curve[before].score.estimate)}
                x2={x.at(old_count)}
                y2={y.at(score.estimate)}
              />
              <line
                class="whisker"
                x1={x.at(old_count)}
                x2={x.at(old_count)}
                y1={y.at(level + gap.low)}
                y2={y.at(level + gap.high)}
              />
            </g>
          ))}
          <circle class="whisker tone-control" cx={x.at(0)} cy={y.at(level)} r={5} />
        </svg>
        <Toolbar label="Far models along the curve" class="points">
          {chain.map((model, before) => (
            <button
              key={model.name}
              type="button"
              class={model.verdict}
              style={{
                left: x.at(curve[before + 1].old_count),
                top: y.at(model.score.estimate),
              }}
              title={model.name}
              aria-label={`${model.name}: ${scoreText(study, model.score.estimate)}, ${model.verdict}`}
              aria-pressed={model === explorer.model.value}
              onClick={() => explorer.choose(model)}
            >
              <span />
            </button>
          ))}
        </Toolbar>
      </div>
      <div class="axis-title">
        {nouns.feature}s given up, of {whole(study.features.length)}
      </div>
      <p class="reading" aria-live="polite" data-unsaved>
        {chosen.step ? (
          <>
            <b>{explorer.model.value.name}</b> avoids about{" "}
            {counted(chosen.old_count, nouns.feature)} and scores{" "}
            {scoreText(study, chosen.score.estimate)}, a gap of {gapText(study, chosen.gap)}.{" "}
            <VerdictTag verdict={chosen.verdict} />
          </>
        ) : (
          "Choose a dot to read it."
        )}
      </p>
    </Figure>
  );
}
