import { useMemo } from "preact/hooks";
import { counted } from "../../base/numbers";
import type { View } from "../explorer";
import { Figure } from "../parts/Figure";
import { ModelRows } from "../parts/ModelRows";
import { byMethod, type Model, namedBy, topOf } from "../study";
import "./small-figures.css";

/** Each model's top list as a bar code, with the controls' features at the left. */
export function TopLists({ explorer }: View) {
  const { study, controls, nouns } = explorer;
  const old = useMemo(
    () => namedBy(controls, study.top).map(({ feature }) => feature),
    [controls, study],
  );
  const wanted = [...controls.slice(0, 3), ...explorer.alternatives];
  const models = byMethod(study, "control", "printed", "paper", "reliance", "hinge", "named", "ban")
    .filter((model) => wanted.includes(model))
    .filter((model) => model.method !== "ban" || model === explorer.model.value);
  const tops = new Map(models.map((model) => [model, topOf(model, study.top)]));
  const order = [...new Set([...old, ...[...tops.values()].flat()])];
  const place = new Map(order.map((feature, at) => [feature, at]));
  const listOf = (model: Model) => tops.get(model) ?? [];
  const shared = (model: Model) => listOf(model).filter((feature) => old.includes(feature)).length;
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
        ["model", "rank", nouns.feature, "named_by_a_control"],
        models.flatMap((model) =>
          listOf(model).map((at) => [
            model.name,
            model.rank[at],
            study.features[at],
            old.includes(at),
          ]),
        ),
      ]}
      caption={`Each column is one ${nouns.feature}, and a mark puts it in that model’s top ${study.top}. The shaded columns are the ${counted(old.length, nouns.feature)} that some control names.`}
    >
      <ModelRows
        explorer={explorer}
        models={models}
        columns={[
          {
            class: "drawn",
            heading: (
              <span class="sides">
                <span style={{ width: oldShare }}>Old {nouns.feature}s</span>
                {order.length > old.length && <span>New {nouns.feature}s</span>}
              </span>
            ),
            cell: code,
          },
          { heading: "Old", cell: (model) => `${shared(model)} of ${listOf(model).length}` },
        ]}
      />
    </Figure>
  );
}
