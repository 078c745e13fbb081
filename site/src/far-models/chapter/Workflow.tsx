import { percent } from "../../base/numbers";
import type { View } from "../explorer";
import { Toolbar } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { topOf } from "../study";
import { scoreText } from "../words";
import "./workflow.css";

/** Train, read off the top genes, conclude: with the first control. */
export function Workflow({ explorer }: View) {
  const { study, controls } = explorer;
  const [model] = controls;
  const top = topOf(model, 6);
  const scores = [
    ["His network", model.score.estimate, "tone-control"],
    ["Guessing", study.baselines.chance, "tone-paper"],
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
              <b class="big">{scoreText(study, score)}</b> <span class="note">{who}</span>
              <span class="bar" style={{ width: percent(score) }} />
            </p>
          ))}
        </div>
        <div>
          <p class="stage">2. Read off the top genes</p>
          <Toolbar label="His top genes" class="importances">
            {top.flatMap((gene) => [
              <button
                key={gene}
                type="button"
                class="name"
                aria-pressed={explorer.feature.value === gene}
                onClick={() => explorer.toggle(gene)}
              >
                {study.features[gene]}
              </button>,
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
