/** Exercise mode: the task, the student's attempts, and whether one of them solves it. */
import { computed } from "@preact/signals";
import { counted, threePlaces } from "../../base/numbers";
import { Card } from "../Card";
import { config } from "../state/config";
import { type Fit, isOwn } from "../state/fits";
import { METRIC_NAMES, recipeNote } from "../state/settings";
import { finished, metric, select, selected, settings, shows } from "../state/store";

const target = computed(() => settings.value.target ?? config.goodScore);
const attempts = computed(() => finished.value.filter(isOwn));

const solution = computed((): Fit | undefined => {
  const solutions = attempts.value.filter((fit) => verdictOf(fit) === "Solved");
  return solutions.toSorted((a, b) => a.neurons - b.neurons)[0];
});

function testScore({ scores }: Fit): number {
  return scores[metric.value];
}

function verdictOf(fit: Fit): "Solved" | "Too low" | "Too many neurons" {
  if (testScore(fit) < target.value) return "Too low";
  return fit.neurons > (settings.value.most ?? Infinity) ? "Too many neurons" : "Solved";
}

/** A score that misses the target must not be rounded up to it. */
function scoreText(fit: Fit): string {
  const text = threePlaces(testScore(fit));
  const misleads = testScore(fit) < target.value && Number(text) >= target.value;
  return misleads ? threePlaces(Math.floor(1000 * testScore(fit)) / 1000) : text;
}

export function Task() {
  const { task, most } = settings.value;
  const size = most ? `at most ${counted(most, "neuron")}` : "as few neurons as you can";
  const name = metric.value === "f1" ? "an F1" : "an accuracy";
  const goal = `Reach ${name} of ${target.value} on the test points with ${size}.`;
  return (
    <div class={solution.value ? "task solved" : "task"}>
      <h2>{task || goal}</h2>
      {task && <p>{goal}</p>}
      <p role="status">{standing()}</p>
    </div>
  );
}

/** The same verdict again, beside the button. */
export function TaskEcho() {
  if (!attempts.value.length) return null;
  return (
    <p class={solution.value ? "echo solved" : "echo"} aria-hidden="true">
      {standing()}
    </p>
  );
}

function standing(): string {
  return solution.value ? solvedText(solution.value) : unsolvedText();
}

function solvedText(fit: Fit): string {
  const result = `${counted(fit.neurons, "neuron")} reached ${scoreText(fit)}`;
  const next = settings.value.most || fit.neurons === 1 ? "" : " Can fewer neurons do it?";
  return `Solved, at attempt ${attempts.value.indexOf(fit) + 1}: ${result}.${next}`;
}

function unsolvedText(): string {
  const last = attempts.value.at(-1);
  if (!last) return "Choose your settings and press “Fit models”.";
  const reached = `${counted(last.neurons, "neuron")} reached ${scoreText(last)}`;
  const tooWide = verdictOf(last) === "Too many neurons";
  return `Not solved yet: ${reached}${tooWide ? ", but that is too many neurons" : ""}.`;
}

export function Attempts() {
  const rows = [...attempts.value.entries()].reverse();
  return (
    <Card
      title="Your attempts"
      name="attempts"
      help="Every fit that you have trained here, newest first. Click its number to see it again. The same settings give the same fit, so a repeat is not listed twice."
    >
      {rows.length ? (
        <div class="scroller">
          <table class="plain">
            <thead>
              <tr>
                <th>Attempt</th>
                <th>Neurons</th>
                {shows("seed") && <th>Seed</th>}
                <th>Training</th>
                <th>{METRIC_NAMES[metric.value]}</th>
                <th>Result</th>
              </tr>
            </thead>
            <tbody>
              {rows.map(([index, fit]) => (
                <tr key={fit.key} class={fit.key === selected.value?.key ? "chosen" : undefined}>
                  <td>
                    <button type="button" class="link" onClick={() => select(fit)}>
                      {index + 1}
                    </button>
                  </td>
                  <td>{fit.neurons}</td>
                  {shows("seed") && <td>{fit.seed}</td>}
                  <td>{recipeNote(fit.recipe) || "as usual"}</td>
                  <td>{scoreText(fit)}</td>
                  <td>{verdictOf(fit)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      ) : (
        <p class="muted">None yet.</p>
      )}
    </Card>
  );
}
