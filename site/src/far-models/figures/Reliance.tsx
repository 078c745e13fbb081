import { whole } from "../../base/numbers";
import { scaleOver } from "../../figures/axis";
import type { View } from "../explorer";
import { Figure } from "../parts/Figure";
import { type Column, ModelRows, Ticks } from "../parts/ModelRows";
import { type Model, rankIn } from "../study";
import { percent, points, signed } from "../words";

/** What each model loses when its old features are shuffled, and where it now ranks them. */
export function Reliance({ explorer }: View) {
  const { study, controls, nouns } = explorer;
  const wanted = [controls[0], ...explorer.alternatives];
  const models = study.models.filter((model) => wanted.includes(model));
  const scores = models.flatMap((model) => [model.accuracy.estimate, model.shuffled_accuracy]);
  const scale = scaleOver([...scores, study.baselines.majority]);
  const depths = study.models.find(({ overlaps }) => overlaps.length)?.overlaps ?? [];
  const overlapsOf = ({ overlaps }: Model) => depths.map((_, at) => overlaps[at]?.shared);
  const bestOld = (model: Model) => {
    const best = model.old.reduce((rank, old) => Math.min(rank, rankIn(model, old)), Infinity);
    return Number.isFinite(best) ? best : undefined;
  };

  function drawn({ accuracy, shuffled_accuracy }: Model) {
    const [before, after] = [accuracy.estimate, shuffled_accuracy];
    return (
      <svg class="whisker" role="img" aria-label={`${percent(before)}, then ${percent(after)}`}>
        <line x1={scale.at(before)} x2={scale.at(after)} y1="50%" y2="50%" />
        <circle class="hollow" cx={scale.at(after)} cy="50%" r={6} />
        <circle cx={scale.at(before)} cy="50%" r={2.5} />
      </svg>
    );
  }

  const columns: Column[] = [
    {
      heading: (
        <Ticks
          title="Accuracy before ● and after ○"
          scale={scale}
          write={(tick) => `${points(tick)}%`}
        />
      ),
      class: "drawn",
      cell: drawn,
    },
    { heading: "Change", cell: (model) => signed(-model.shuffle_cost.estimate) },
    { heading: "Let go?", cell: (model) => (model.let_go ? <b>Yes</b> : "No") },
    {
      heading: "Best old rank",
      class: "spare",
      cell: (model) => {
        const rank = bestOld(model);
        return rank ? whole(rank) : "unused";
      },
    },
    {
      heading: <span class="unbroken">Shared at top {depths.map(({ k }) => k).join(" · ")}</span>,
      class: "spare",
      cell: (model) => model.overlaps.map(({ shared }) => shared).join(" · "),
    },
  ];

  return (
    <Figure
      name="reliance"
      title={`Shuffle the old ${nouns.feature}s. Does the model notice?`}
      table={() => [
        [
          ...["model", "old", "accuracy", "shuffled_accuracy", "cost_low", "cost_high", "let_go"],
          "best_old_rank",
          ...depths.map(({ k }) => `shared_at_${k}`),
        ],
        study.models.map((model) => [
          model.name,
          model.old.length,
          model.accuracy.estimate,
          model.shuffled_accuracy,
          model.shuffle_cost.low,
          model.shuffle_cost.high,
          model.let_go,
          bestOld(model),
          ...overlapsOf(model),
        ]),
      ]}
      caption={`A model’s old ${nouns.feature}s are those it was told to avoid; a control’s are its own top ${study.top}. It has let go if none is in its top ${study.top} in any fold, and shuffling them between held-out ${nouns.row}s costs at most one point. “Shared” counts its top ${nouns.feature}s that stand as high in a model it was set against.`}
    >
      <ModelRows explorer={explorer} models={models} columns={columns} />
    </Figure>
  );
}
