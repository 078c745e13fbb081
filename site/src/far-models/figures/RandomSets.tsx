import { counted, whole } from "../../base/numbers";
import { scaleOver } from "../../figures/axis";
import type { View } from "../explorer";
import { Figure } from "../parts/Figure";
import { ModelRows, Ticks } from "../parts/Rows";
import type { Model } from "../study";
import { scoreName, scoreText, scoreTick } from "../words";

const BINS = 40;

/** Each top list alone, against random lists of the same length. */
export function RandomSets({ explorer }: View) {
  const { study, controls, nouns } = explorer;
  const sets = study.baselines.random_sets;
  if (!sets.length) return null;
  const models = study.models.filter((model) =>
    [controls[0], explorer.model.value, ...explorer.leading].includes(model),
  );
  const scores = [...sets, ...models.map((model) => model.top_alone)];
  const scale = scaleOver(scores);
  const low = Math.min(...scores);
  const width = (Math.max(...scores) - low) / BINS || 0.001;
  const bins = Array<number>(BINS + 1).fill(0);
  for (const score of sets) bins[Math.round((score - low) / width)]++;
  const tallest = Math.max(...bins);
  const beaten = (model: Model) => sets.filter((score) => score < model.top_alone).length;
  const [worst, best] = [Math.min(...sets), Math.max(...sets)];

  const histogram = (
    <>
      <svg
        class="histogram"
        role="img"
        aria-label={`${counted(sets.length, "random list")} score from ${scoreText(study, worst)} to ${scoreText(study, best)}`}
      >
        {bins.map((lists, bin) => (
          <rect
            key={bin}
            x={scale.at(low + (bin - 0.45) * width)}
            width={scale.between(0, 0.9 * width)}
            y={`${100 - (100 * lists) / tallest}%`}
            height={`${(100 * lists) / tallest}%`}
          />
        ))}
      </svg>
      <Ticks title="" scale={scale} write={(tick) => scoreTick(study, tick)} />
    </>
  );
  const drawn = ({ top_alone }: Model) => (
    <svg role="img" aria-label={scoreText(study, top_alone)}>
      <rect class="chance" x={scale.at(worst)} width={scale.between(worst, best)} height="100%" />
      <circle class="whisker" cx={scale.at(top_alone)} cy="50%" r={4.5} />
    </svg>
  );

  return (
    <Figure
      name="random"
      title={`Would any ${counted(study.top, nouns.feature)} do?`}
      table={() => [
        ["list", "score"],
        [
          ...study.models.map(({ name, top_alone }) => [name, top_alone]),
          ...sets.map((score, at) => [`random-${at + 1}`, score]),
        ],
      ]}
      caption={`Each dot is the held-out ${scoreName(study)} of a logistic regression that sees only that model’s top ${study.top} in each split${study.settings.repeats > 1 ? " of the first repeat" : ""}. The grey pile is the same for ${counted(sets.length, "list")} drawn at random.`}
    >
      <ModelRows
        explorer={explorer}
        models={models}
        columns={[
          { heading: histogram, drawn: true, cell: drawn },
          { heading: "Its list alone", cell: (model) => scoreText(study, model.top_alone) },
          {
            heading: "Lists it beats",
            cell: (model) => `${whole(beaten(model))} of ${whole(sets.length)}`,
          },
        ]}
      />
    </Figure>
  );
}
