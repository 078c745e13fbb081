import { whole } from "../../base/numbers";
import { scaleOver } from "../../figures/axis";
import type { View } from "../explorer";
import { Figure } from "../parts/Figure";
import { type Column, ModelRows, Ticks } from "../parts/Rows";
import type { Model } from "../study";
import { capital, gapValue, scoreName, scoreText, scoreTick } from "../words";

/** What each model loses when its old features are shuffled, and where it now ranks them. */
export function Reliance({ explorer }: View) {
  const { study, nouns } = explorer;
  const models = explorer.shown(1);
  const scores = models.flatMap((model) => [model.score.estimate, model.shuffled_score]);
  const scale = scaleOver([...scores, study.baselines.chance]);
  const depths = study.models.find(({ overlaps }) => overlaps.length)?.overlaps ?? [];
  const overlapsOf = ({ overlaps }: Model) => depths.map((_, at) => overlaps[at]?.shared);

  function drawn({ score, shuffled_score }: Model) {
    const [before, after] = [score.estimate, shuffled_score];
    return (
      <svg
        class="whisker"
        role="img"
        aria-label={`${scoreText(study, before)}, then ${scoreText(study, after)}`}
      >
        <line x1={scale.at(before)} x2={scale.at(after)} y1="50%" y2="50%" />
        <circle class="hollow" cx={scale.at(after)} cy="50%" r={6} />
        <circle cx={scale.at(before)} cy="50%" r={2.5} />
      </svg>
    );
  }

  const columns: Column<Model>[] = [
    {
      heading: (
        <Ticks
          title={`${capital(scoreName(study))} before ● and after ○`}
          scale={scale}
          write={(tick) => scoreTick(study, tick)}
        />
      ),
      drawn: true,
      cell: drawn,
    },
    { heading: "Change", cell: (model) => gapValue(study, -model.shuffle_cost.estimate) },
    { heading: "Let go?", cell: (model) => (model.let_go ? <b>Yes</b> : "No") },
    {
      heading: `Shared at top ${depths.map(({ k }) => k).join("\u00a0·\u00a0")}`,
      cell: (model) => model.overlaps.map(({ shared }) => whole(shared)).join(" · "),
    },
  ];

  return (
    <Figure
      name="reliance"
      title={`Shuffle the old ${nouns.feature}s. Does the model notice?`}
      table={() => [
        [
          ...["model", "old", "score", "shuffled_score", "cost_low", "cost_high", "let_go"],
          ...depths.map(({ k }) => `shared_at_${k}`),
        ],
        study.models.map((model) => [
          model.name,
          model.old.length,
          model.score.estimate,
          model.shuffled_score,
          model.shuffle_cost.low,
          model.shuffle_cost.high,
          model.let_go,
          ...overlapsOf(model),
        ]),
      ]}
      caption={`A model’s old ${nouns.feature}s are those it was told to avoid; a control’s are its own top ${study.top}. It has let go if none is in its top ${study.top} in any split, and shuffling them between held-out ${nouns.row}s costs at most ${study.settings.score === "auc" ? "0.01" : "one point"}. “Shared” counts its top ${nouns.feature}s that stand as high in a model it was set against, in a mean split.`}
    >
      <ModelRows explorer={explorer} models={models} columns={columns} />
    </Figure>
  );
}
