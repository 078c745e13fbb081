import { counted } from "../../base/numbers";
import type { Explorer, View } from "../explorer";
import { ModelMenu, VerdictTag } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { topOf } from "../study";
import { family, scoreRange, scoreText, splitsText } from "../words";
import { RankSlopes } from "./RankSlopes";
import "./compare.css";

/** The two models that are being compared, from left to right. */
export function pairOf({ against, model }: Explorer) {
  return [against.value, model.value] as const;
}

/** Any two models' scores and ranks. */
export function Compare({ explorer }: View) {
  const { study, nouns, k } = explorer;
  const pair = pairOf(explorer);
  const [left, right] = pair.map((model) => topOf(model, k.value));
  const shared = left.filter((feature) => right.includes(feature)).length;
  return (
    <Figure
      name="compare"
      title={`Two models, and the ${nouns.feature}s that each names`}
      table={() => [
        [nouns.feature, ...pair.flatMap(({ name }) => [`${name} rank`, `${name} importance`])],
        [...new Set([...left, ...right])].map((feature) => [
          study.features[feature],
          ...pair.flatMap(({ rank, importance }) => [rank[feature], importance[feature]]),
        ]),
      ]}
      caption={`A line joins a ${nouns.feature}’s rank in one model to its rank in the other. The upper grey band holds the ranks past ${k.value}, and the lower one means no weight at all. ${study.intervals === "bootstrap" ? "Ranks are the first split’s, and scores pool every split." : `Ranks are by mean importance over ${splitsText(study)}, and scores pool the same fits. A ${nouns.feature} that is old in only some splits keeps a rank from the others.`}`}
    >
      <div class="pair">
        {(["against", "model"] as const).map((side, place) => {
          const { score, verdict, given_up } = pair[place];
          return (
            <div key={place} class={place ? "right" : "left"}>
              <ModelMenu
                explorer={explorer}
                side={side}
                label={place ? "Model" : "Compared with"}
              />
              <span class="note how">{family(study, pair[place]).how}</span>
              <span class="score">
                <b>{scoreText(study, score.estimate)}</b>{" "}
                {!explorer.isYardstick(pair[place]) && <VerdictTag verdict={verdict} />}
              </span>
              <span class="note">
                95% interval {scoreRange(study, score)}
                {given_up.length > 0 &&
                  `; gave up on ${given_up.map((at) => study.classes[at]).join(", ")}`}
              </span>
            </div>
          );
        })}
      </div>
      <div class="line depth">
        <label class="line" data-unsaved>
          <span>
            Top <i>k</i>
          </span>
          <input
            type="range"
            min={1}
            max={explorer.deepest}
            value={k.value}
            onInput={({ currentTarget }) => {
              k.value = currentTarget.valueAsNumber;
            }}
          />
        </label>
        <output>
          They share <b>{shared}</b> of their top {counted(k.value, nouns.feature)}.
        </output>
      </div>
      <RankSlopes explorer={explorer} pair={pair} tops={[left, right]} />
    </Figure>
  );
}
