import { useState } from "preact/hooks";
import { counted, percent } from "../../base/numbers";
import { Toolbar } from "../parts/choices";
import { Figure } from "../parts/Figure";
import { Experiment, featureName, type Planted } from "./experiment";
import { Rounds } from "./Rounds";
import "./live.css";

const FALLEN = 0.6; // an accuracy that is little better than a coin's

const listed = new Intl.ListFormat("en-GB");

/** Train on a made-up table, ban its top features, and train again. */
export function PlantedExperiment(planted: Planted) {
  const [experiment] = useState(() => new Experiment(planted));
  const { pool } = experiment;
  const [table, banned] = [experiment.table.value, experiment.banned.value];
  const [rounds, revealed] = [experiment.rounds.value, experiment.revealed.value];
  const running = experiment.running.value;
  const last = rounds.at(-1);
  const current = last && String(last.banned.toSorted()) === String(banned.toSorted());
  const next = current ? last.top : [];
  const tallest = Math.max(...(last?.importance ?? []), 1e-9);
  const informative = table.informative.filter(Boolean).length;

  return (
    <div onPointerEnter={({ pointerType }) => pointerType === "mouse" && pool.start()}>
      <Figure
        name="live"
        title="Train, ban, and train again"
        table={() => [
          ["table", "round", "banned", "accuracy", "best_possible", "top"],
          rounds.map((round, before) => [
            table.name,
            before + 1,
            round.banned.map(featureName).join(" "),
            round.accuracy,
            revealed ? round.ceiling : "",
            round.top.map(featureName).join(" "),
          ]),
        ]}
        caption={
          revealed
            ? `${table.name} has ${counted(informative, "feature")} that are noisy copies of one hidden signal, marked ●. The rest are pure noise. The green marks show the best accuracy that any model could expect from what was left.`
            : "A bar is a feature’s importance in your latest network. You can also ban any feature, or bring it back, by choosing it."
        }
      >
        <div class="line" data-unsaved>
          <select
            aria-label="Planted table"
            value={table.name}
            onChange={({ currentTarget }) =>
              experiment.restart(planted.tables[currentTarget.selectedIndex])
            }
          >
            {planted.tables.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <button
            type="button"
            class="button primary"
            aria-disabled={running}
            onClick={() => experiment.train(next)}
          >
            {next.length ? `Ban the top ${next.length} and retrain` : "Train a network"}
          </button>
          <button
            type="button"
            class="button"
            aria-pressed={revealed}
            onClick={() => {
              experiment.revealed.value = !revealed;
            }}
          >
            Reveal the truth
          </button>
          <button type="button" class="button" onClick={() => experiment.restart(table)}>
            Start again
          </button>
        </div>
        <p class="progress" role="status" data-running={running}>
          {status(experiment)}
        </p>
        <div class="panels">
          <Toolbar label="Features. A pressed one is banned" class="inputs">
            {table.informative.map((real, feature) => (
              <button
                key={feature}
                type="button"
                class={next.includes(feature) ? "tone-far" : "tone-control"}
                aria-label={`Ban ${featureName(feature)}${revealed ? (real ? ", signal" : ", noise") : ""}`}
                aria-pressed={banned.includes(feature)}
                onClick={() => experiment.toggle(feature)}
              >
                <span class="column">
                  <span style={{ height: percent((last?.importance[feature] ?? 0) / tallest) }} />
                </span>
                <span class="letter">{featureName(feature)}</span>
                <span class="truth">{revealed && real && "●"}</span>
              </button>
            ))}
          </Toolbar>
          <Rounds rounds={rounds} revealed={revealed} />
        </div>
      </Figure>
    </div>
  );
}

function status({ pool, running, rounds, failure }: Experiment): string {
  if (failure.value) return failure.value;
  if (running.value) {
    if (pool.ready.value) return "Training…";
    const share = pool.downloaded.value;
    return share < 1
      ? `Fetching Python… ${percent(Math.floor(10 * share) / 10)}`
      : "Starting Python…";
  }
  const last = rounds.value.at(-1);
  if (!last) return "Nothing is trained yet. How many bans do you think it can survive?";
  const scored = `With ${counted(last.banned.length, "feature")} banned, it is ${percent(last.accuracy, 1)} right.`;
  const top = listed.format(last.top.map(featureName));
  if (!top) return `${scored} It has nothing left to look at.`;
  return last.accuracy < FALLEN
    ? `${scored} That is about a coin toss, yet it still has a top list: ${top}.`
    : `${scored} It leans most on ${top}.`;
}
