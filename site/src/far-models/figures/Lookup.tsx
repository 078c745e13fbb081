import { useMemo, useRef, useState } from "preact/hooks";
import { counted, whole } from "../../base/numbers";
import type { Explorer, View } from "../explorer";
import { FeatureName, Toolbar } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { rankIn } from "../study";
import { capital, families, rankText, splitsText } from "../words";
import { answer, standing } from "./answer";
import { Following } from "./Following";
import "./lookup.css";

const MOST_OFFERED = 8;

interface Props extends View {
  shortLists?: Explorer; // a study of the same table, with short lists
}

/** Whether an equally good model does without the one feature that the reader names. */
export function Lookup({ explorer, shortLists, brief }: Props) {
  const { study, nouns, names } = explorer;
  const holder = useRef<HTMLDivElement>(null);
  const asked = explorer.asked.value.trim();
  const feature = asked ? explorer.feature.value : (study.controls_top[0] ?? null);
  // The offers follow only the keyboard, so that a click never changes what is under the pointer.
  const [typed, setTyped] = useState(feature === null ? asked : "");
  const similar = useMemo(() => typed.trim() && names.containing(typed), [names, typed]);
  const offered = ((asked && similar) || study.controls_top).slice(0, MOST_OFFERED);
  const offer = (match: number) => (
    <button
      key={match}
      type="button"
      class="name"
      aria-pressed={match === feature}
      onClick={() => explorer.follow(match)}
    >
      <FeatureName explorer={explorer} feature={match} plain={brief} />
    </button>
  );

  return (
    <div ref={holder}>
      <Figure
        name="lookup"
        title={`Does an equally good model do without this ${nouns.feature}?`}
        table={() => [
          [nouns.feature, "model", "rank", "importance", "splits_naming_it", "verdict"],
          feature === null
            ? []
            : study.models.map((model) => [
                study.features[feature],
                model.name,
                model.rank[feature],
                model.importance[feature],
                model.folds.filter(({ top }) => top.includes(feature)).length,
                model.verdict,
              ]),
        ]}
      >
        <div class="line" data-unsaved>
          <input
            type="search"
            aria-label={`Find a ${nouns.feature}`}
            placeholder={`Search ${counted(study.features.length, nouns.feature)}`}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            value={explorer.asked.value}
            onInput={({ currentTarget }) => {
              setTyped(currentTarget.value);
              explorer.asked.value = currentTarget.value;
            }}
          />
          <Toolbar label={`${capital(nouns.feature)}s to look up`} class="line offered">
            {offered.map(offer)}
          </Toolbar>
        </div>
        {!brief && study.marked.length > 0 && (
          <details>
            <summary>The {counted(study.marked.length, "PAM50 gene")} in this table</summary>
            <Toolbar label="PAM50 genes" class="line offered">
              {study.marked.map(offer)}
            </Toolbar>
          </details>
        )}
        <div class="found" aria-live="polite">
          {feature === null ? (
            <p class="missing">
              <b>“{asked}” is not in this table.</b>
              {similar.length > 0 && " The names offered above contain those letters."}
            </p>
          ) : (
            <Found explorer={explorer} shortLists={shortLists} feature={feature} brief={brief} />
          )}
        </div>
        {!brief && feature !== null && study.answers[feature] !== "unused" && (
          <Ranks explorer={explorer} feature={feature} />
        )}
      </Figure>
      <Following explorer={explorer} lookup={holder} />
    </div>
  );
}

function Found({ explorer, shortLists, feature, brief }: Props & { feature: number }) {
  const [name, asked] = [explorer.study.features[feature], explorer.asked.value.trim()];
  const [short, why] = answer(explorer, feature);
  return (
    <>
      <p>
        <span class="subject">
          <FeatureName explorer={explorer} feature={feature} plain={brief} />
        </span>{" "}
        {asked && asked.toLowerCase() !== name.toLowerCase() && `${asked} is another name for it. `}
        {standing(explorer, feature)} {shortLists && inShortLists(shortLists, feature)}
      </p>
      <p class="answer">
        <b>{short}</b> {why}
      </p>
      {shortLists && !["untested", "unused"].includes(shortLists.study.answers[feature]) && (
        <p class="short-answer">
          Does an equally good short list do without it? <b>{answer(shortLists, feature)[0]}</b>{" "}
          {!brief && answer(shortLists, feature)[1]}
        </p>
      )}
    </>
  );
}

function inShortLists({ controls, leading }: Explorer, feature: number): string {
  const place = [controls[0], ...leading].findIndex(({ top }) => top.includes(feature));
  return place < 0 ? "" : `It is on short list ${place + 1}.`;
}

function Ranks({ explorer, feature }: View & { feature: number }) {
  const { study } = explorer;
  const over = study.intervals === "bootstrap" ? "in the first split" : `over ${splitsText(study)}`;
  return (
    <>
      <Toolbar label="Its rank in each model" class="families">
        {families(study).map(([group, models]) => (
          <div key={group} class={`tone-${models[0].role}`}>
            <span class="note">{group}</span>
            <div class="tiles">
              {models.map((model) => {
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
      <p class="note">
        Each tile gives its rank in one model, by importance {over}. A filled tile is in the top{" "}
        {study.top}, a dash means no weight at all, and a tick marks an equivalent model.
      </p>
    </>
  );
}
