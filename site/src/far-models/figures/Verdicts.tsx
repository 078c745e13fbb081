import { whole } from "../../base/numbers";
import { scaleOver } from "../../figures/axis";
import type { View } from "../explorer";
import { VerdictTag } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { ModelRows, Ticks, Whisker } from "../parts/ModelRows";
import type { Model } from "../study";
import { percent, points, range, signed } from "../words";

/** Each model's accuracy against the controls' mean, with its interval and its verdict. */
export function Verdicts({ explorer }: View) {
  const { study, controls, nouns } = explorer;
  const { margin } = study.settings;
  const wanted = [...controls.slice(0, 3), ...explorer.alternatives];
  const models = study.models.filter((model) => wanted.includes(model));
  const ends = models.flatMap(({ gap }) => [gap.low, gap.high]);
  const scale = scaleOver([...ends, -1.2 * margin, margin / 3]);

  const drawn = ({ gap }: Model) => (
    <svg role="img" aria-label={`${signed(gap.estimate)} points, from ${range(gap, signed)}`}>
      <svg class="clipped" aria-hidden="true">
        <rect class="margin" x={scale.at(-margin)} width="100%" height="100%" />
      </svg>
      <line class="reference" x1={scale.at(0)} x2={scale.at(0)} y2="100%" />
      <Whisker scale={scale} interval={gap} />
    </svg>
  );

  return (
    <Figure
      name="verdicts"
      title="Is it as accurate as the controls?"
      table={() => [
        ["model", "accuracy", "low", "high", "gap", "gap_low", "gap_high", "balanced", "verdict"],
        study.models.map(({ name, accuracy, gap, balanced_accuracy, verdict }) => [
          name,
          ...[accuracy, gap].flatMap(({ estimate, low, high }) => [estimate, low, high]),
          balanced_accuracy,
          verdict,
        ]),
      ]}
      caption={
        <>
          The dashed line is the controls’ mean, {percent(study.controls_accuracy.estimate)}. Each
          bar is a 95% interval for the difference, over {whole(study.labels.length)} held-out{" "}
          {nouns.row}s. A model is <b>equivalent</b> if its whole bar is in the green, less than{" "}
          {points(margin)} points behind, and it has given up on no {nouns.label}. It is{" "}
          <b>worse</b> if its whole bar is outside. Balanced accuracy counts each {nouns.label}{" "}
          equally.
          {!study.has_signal && " These controls do not beat guessing, so nothing is equivalent."}
        </>
      }
    >
      <ModelRows
        explorer={explorer}
        models={models}
        columns={[
          { heading: "Accuracy", cell: ({ accuracy }) => percent(accuracy.estimate) },
          {
            heading: "Balanced",
            class: "spare",
            cell: (model) => percent(model.balanced_accuracy),
          },
          {
            heading: <Ticks title="Points against the controls" scale={scale} write={points} />,
            class: "drawn",
            cell: drawn,
          },
          { heading: "Verdict", cell: ({ verdict }) => <VerdictTag verdict={verdict} /> },
        ]}
      />
    </Figure>
  );
}
