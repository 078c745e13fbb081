import { useMemo, useState } from "preact/hooks";
import { counted, whole } from "../../base/numbers";
import type { View } from "../explorer";
import { FeatureButton, FeatureName, Toolbar } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { namedBy, rankIn } from "../study";
import { capital, METHODS, rankText } from "../words";
import { answer, standing } from "./answer";
import "./lookup.css";

const MOST_MATCHES = 10;

/** One feature's rank in every model, and whether an equally good model does without it. */
export function Lookup({ explorer }: View) {
  const { study, controls, nouns } = explorer;
  const [typed, setTyped] = useState("");
  const names = useMemo(() => study.features.map((name) => name.toLowerCase()), [study]);
  const favourites = useMemo(
    () => namedBy(controls, study.top).map(({ feature }) => feature),
    [controls, study],
  );
  const matches = useMemo(() => search(names, typed), [names, typed]);
  const offered = matches ?? favourites;
  const feature = explorer.feature.value ?? favourites[0] ?? 0;
  const [short, why] = answer(explorer, feature);

  return (
    <Figure
      name="lookup"
      title={`One ${nouns.feature}, in every model`}
      table={() => [
        [nouns.feature, "model", "rank", "importance", "unused_in_every_fold", "verdict"],
        study.models.map((model) => [
          study.features[feature],
          model.name,
          model.rank[feature],
          model.importance[feature],
          model.without.includes(feature),
          model.verdict,
        ]),
      ]}
      caption={`Each tile is a model, with this ${nouns.feature}’s rank in it. A filled tile has it in the top ${study.top}, a dash means no weight at all, and a tick marks an equivalent model.`}
    >
      <div class="line">
        <input
          type="search"
          aria-label={`Find a ${nouns.feature}`}
          placeholder={`Search ${counted(study.features.length, nouns.feature)}`}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={typed}
          onInput={({ currentTarget }) => {
            setTyped(currentTarget.value);
            const best = search(names, currentTarget.value)?.[0];
            if (best !== undefined) explorer.feature.value = best;
          }}
        />
        <span class="note" role="status">
          {matches?.length === 0
            ? `None of this table’s ${nouns.feature}s is called “${typed.trim()}”.`
            : matches && `${whole(matches.length)} found`}
        </span>
      </div>
      <Toolbar label={`${capital(nouns.feature)}s to look up`} class="line offered">
        {offered.slice(0, MOST_MATCHES).map((match) => (
          <FeatureButton key={match} explorer={explorer} feature={match} />
        ))}
      </Toolbar>
      {study.marked.length > 0 && (
        <details>
          <summary>The {counted(study.marked.length, "PAM50 gene")} in this table</summary>
          <Toolbar label="PAM50 genes" class="line offered">
            {study.marked.map((marked) => (
              <FeatureButton key={marked} explorer={explorer} feature={marked} />
            ))}
          </Toolbar>
        </details>
      )}
      <div class="found" aria-live="polite">
        <p class="subject">
          <FeatureName explorer={explorer} feature={feature} />
        </p>
        <p>
          {study.marked.includes(feature) && "A PAM50 gene. "}
          {standing(explorer, feature)}
        </p>
        <p class="answer">
          Does an equally good model do without it? <b>{short}</b> {why}
        </p>
      </div>
      <Toolbar label="Its rank in each model" class="families">
        {[...new Set(study.models.map(({ method }) => method))].map((method) => (
          <div key={method} class={method}>
            <span class="note">{METHODS[method].group}</span>
            <div class="tiles">
              {study.models
                .filter((model) => model.method === method)
                .map((model) => {
                  const rank = rankIn(model, feature);
                  return (
                    <button
                      key={model.name}
                      type="button"
                      class={rank <= study.top ? "tile in-top" : "tile"}
                      title={`${model.name}: ${rankText(rank)}, ${model.verdict}`}
                      aria-pressed={model === explorer.model.value}
                      onClick={() => explorer.choose(model)}
                    >
                      <b>{Number.isFinite(rank) ? whole(rank) : "–"}</b>
                      <span>
                        {model.name}
                        {model.verdict === "equivalent" && " ✓"}
                      </span>
                    </button>
                  );
                })}
            </div>
          </div>
        ))}
      </Toolbar>
    </Figure>
  );
}

/** The names that hold the text: those that start with it first, and then the shortest. */
function search(names: string[], typed: string): number[] | undefined {
  const text = typed.trim().toLowerCase();
  if (!text) return undefined;
  const cost = names.map((name) => (name.startsWith(text) ? 0 : 1000) + name.length);
  return [...names.keys()]
    .filter((at) => names[at].includes(text))
    .sort((a, b) => cost[a] - cost[b]);
}
