import { scaleOver } from "../../figures/axis";
import type { View } from "../explorer";
import { Figure } from "../parts/Figure";
import { ModelRows, Ticks } from "../parts/Rows";
import type { Model } from "../study";
import {
  capital,
  controlsText,
  gapRange,
  gapUnit,
  scoreName,
  scoreRange,
  scoreTick,
} from "../words";

/** Each model's score in each repeat of the whole study. */
export function Repeats({ explorer }: View) {
  const { study, nouns } = explorer;
  const { repeats, folds } = study.settings;
  if (repeats < 2) return null;
  const models = explorer.shown(1);
  const scale = scaleOver(models.flatMap(({ by_repeat }) => by_repeat.map(({ score }) => score)));
  function spread({ by_repeat }: Model, of: "score" | "gap") {
    const values = by_repeat.map((repeat) => repeat[of]);
    return { low: Math.min(...values), high: Math.max(...values) };
  }
  const scores = (model: Model) => scoreRange(study, spread(model, "score"));
  function drawn(model: Model) {
    const { low, high } = spread(model, "score");
    return (
      <svg class="whisker" role="img" aria-label={scores(model)}>
        <line x1={scale.at(low)} x2={scale.at(high)} y1="50%" y2="50%" opacity={0.35} />
        {model.by_repeat.map(({ score }, at) => (
          <circle key={at} cx={scale.at(score)} cy="50%" r={3} />
        ))}
      </svg>
    );
  }
  return (
    <Figure
      name="repeats"
      title={`How far do the ${repeats} repeats differ?`}
      table={() => [
        ["model", "repeat", "score", "gap"],
        study.models.flatMap(({ name, by_repeat }) =>
          by_repeat.map(({ score, gap }, at) => [name, at + 1, score, gap]),
        ),
      ]}
      caption={`Each dot is one repeat, which deals the ${nouns.row}s into ${folds} new folds and fits every model again. A gap is in ${gapUnit(study)}, against ${controlsText(study)} in the same repeat. The repeats share their ${nouns.row}s, so their spread shows the luck of the splits and seeds alone.`}
    >
      <ModelRows
        explorer={explorer}
        models={models}
        columns={[
          {
            heading: (
              <Ticks
                title={capital(scoreName(study))}
                scale={scale}
                write={(tick) => scoreTick(study, tick)}
              />
            ),
            drawn: true,
            cell: drawn,
          },
          { heading: "Lowest to highest", cell: scores },
          {
            heading: "Gaps",
            cell: (model) => !explorer.isYardstick(model) && gapRange(study, spread(model, "gap")),
          },
        ]}
      />
    </Figure>
  );
}
