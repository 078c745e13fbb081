import type { View } from "../explorer";
import { FeatureButton, Toolbar } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { topOf } from "../study";
import { percent } from "../words";

/** Train, read off the top genes, conclude: with the first control. */
export function Workflow({ explorer }: View) {
  const { study, controls } = explorer;
  const [model] = controls;
  const top = topOf(model, 8);
  const scores = [
    ["His network", model.accuracy.estimate, "control"],
    ["Always guessing the commonest subtype", study.baselines.majority, "paper"],
  ] as const;
  return (
    <Figure
      name="workflow"
      title="From a model to a headline"
      table={() => [
        ["gene", "rank", "importance"],
        topOf(model, study.features.length).map((gene) => [
          study.features[gene],
          model.rank[gene],
          model.importance[gene],
        ]),
      ]}
    >
      <div class="stages">
        <div>
          <p class="stage">1. Train</p>
          {scores.map(([who, score, tone]) => (
            <p key={who} class={tone}>
              <b class="big">{percent(score)}</b>
              <span class="bar" style={{ width: percent(score) }} />
              <span class="note">{who}</span>
            </p>
          ))}
        </div>
        <div>
          <p class="stage">2. Read off the top genes</p>
          <Toolbar label="His top genes" class="importances">
            {top.flatMap((gene) => [
              <FeatureButton key={gene} explorer={explorer} feature={gene} />,
              <span
                key={`bar ${gene}`}
                class="bar"
                style={{ width: percent(model.importance[gene] / model.importance[top[0]]) }}
              />,
            ])}
          </Toolbar>
        </div>
        <div>
          <p class="stage">3. Conclude</p>
          <p class="draft">
            <span class="note">Draft, by Joshua</span>“{study.features[top[0]]} is critical for
            telling breast cancers apart.”
          </p>
        </div>
      </div>
    </Figure>
  );
}
