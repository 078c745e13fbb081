import { useMemo } from "preact/hooks";
import { counted, fixed } from "../../base/numbers";
import type { View } from "../explorer";
import { SplitMenu } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { ModelRows } from "../parts/Rows";
import { type Model, mean, namedIn } from "../study";

/** Each model's top list in one split as a bar code, with the controls' features at the left. */
export function TopLists({ explorer }: View) {
  const { study, controls, nouns } = explorer;
  const split = explorer.split.value;
  const oldBySplit = useMemo(
    () => controls[0].folds.map((_, each) => namedIn(controls, each).map(({ feature }) => feature)),
    [controls],
  );
  const old = oldBySplit[split];
  const models = explorer
    .shown(3)
    .filter((model) => model.role !== "twin" || model === explorer.model.value);
  const listOf = (model: Model) => model.folds[split].top;
  const order = [...new Set([...old, ...models.flatMap(listOf)])];
  const place = new Map(order.map((feature, at) => [feature, at]));
  const shared = ({ folds }: Model, each: number) =>
    folds[each].top.filter((feature) => oldBySplit[each].includes(feature)).length;
  const chosen = place.get(explorer.feature.value ?? -1);
  const oldShare = `${(100 * old.length) / order.length}%`;

  function code(model: Model) {
    const bars = listOf(model).map((feature) => `M${place.get(feature)} 1.5h.82v7h-.82Z`);
    const pick = ({ clientX, currentTarget }: MouseEvent) => {
      const { left, width } = (currentTarget as Element).getBoundingClientRect();
      explorer.toggle(
        order[Math.min(order.length - 1, ((clientX - left) / width) * order.length) | 0],
      );
    };
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: the search box chooses any feature by keyboard
      <svg
        viewBox={`0 0 ${order.length} 10`}
        preserveAspectRatio="none"
        role="img"
        aria-label={listOf(model)
          .map((feature) => study.features[feature])
          .join(", ")}
        onClick={pick}
      >
        <rect class="old" width={old.length} height={10} />
        <path d={bars.join("")} />
        {chosen !== undefined && <rect class="followed" x={chosen} width={0.82} height={10} />}
      </svg>
    );
  }

  return (
    <Figure
      name="lists"
      title={`Which ${nouns.feature}s does each model name?`}
      table={() => [
        ["model", "rank", "split", nouns.feature, "named_by_a_control"],
        models.flatMap((model) =>
          listOf(model).map((at) => [
            model.name,
            listOf(model).indexOf(at) + 1,
            split + 1,
            study.features[at],
            old.includes(at),
          ]),
        ),
      ]}
      caption={`Each column is one ${nouns.feature}, and a mark puts it in that model’s top ${study.top}. The shaded columns are the ${counted(old.length, nouns.feature)} that some control names in this split. The last number is the mean count of old ${nouns.feature}s over all the splits.`}
    >
      <div class="line">
        <SplitMenu explorer={explorer} />
      </div>
      <ModelRows
        explorer={explorer}
        models={models}
        columns={[
          {
            drawn: true,
            heading: (
              <span class="sides">
                <span style={{ width: oldShare }}>Old</span>
                {order.length > old.length && <span>New {nouns.feature}s</span>}
              </span>
            ),
            cell: code,
          },
          {
            heading: "Old here",
            cell: (model) => `${shared(model, split)} of ${listOf(model).length}`,
          },
          {
            heading: "All splits",
            cell: (model) => fixed(mean(model.folds.map((_, each) => shared(model, each))), 1),
          },
        ]}
      />
    </Figure>
  );
}
