import { counted } from "../../base/numbers";
import { prefersReducedMotion } from "../../base/page";
import { Button } from "../Button";
import { Card } from "../Card";
import { FarControls } from "../far/FarControls";
import { config } from "../state/config";
import { recipeNote } from "../state/settings";
import { allows, change, settings, shows } from "../state/store";
import { fitModels } from "../state/training";
import { checkFields, Field } from "./Field";

export function NetworksCard() {
  const { neurons, replicates, seeds, exercise } = settings.value;
  return (
    <Card
      title={shows("neurons") ? "Neurons" : neurons.map((n) => counted(n, "neuron")).join(", ")}
      name="networks"
      hidden={!(["neurons", "replicates", "fit", "epochs", "rate", "far"] as const).some(shows)}
      help={
        <>
          Each network has one hidden layer of this many neurons.
          {!exercise &&
            " Choose several sizes to compare them. Each size is trained once for every replicate, from a different random seed: the seed picks the starting weights and the order of the training points, and nothing else."}
        </>
      }
    >
      {shows("neurons") && <Widths />}
      <div class="go">
        {exercise ? (
          <Field name="seeds" control="seed" label="Seed" placeholder="random" />
        ) : (
          <Field
            name="replicates"
            control="replicates"
            label="Replicates"
            disabled={seeds.length > 0}
          />
        )}
        <span class="muted">
          {!exercise && counted(neurons.length * (seeds.length || replicates), "fit")}
        </span>
        <Button primary onClick={fit} disabled={!allows("fit")} hidden={!shows("fit")}>
          Fit models
        </Button>
      </div>
      <div class="more">
        {allows("far") && <FarControls />}
        <MoreSettings />
      </div>
    </Card>
  );
}

function fit(): Promise<void> {
  checkFields();
  const done = fitModels();
  showResults();
  return done;
}

/** Where the cards are in one column, the progress and the result lie below the screen. */
function showResults(): void {
  const result = document.querySelector("#lab :is(.fits, .selected)")?.getBoundingClientRect();
  const button = document.querySelector("#lab .go");
  if (!result || !button || result.top + result.height / 2 < innerHeight) return;
  button.scrollIntoView({ behavior: prefersReducedMotion() ? "auto" : "smooth" });
}

function Widths() {
  const { neurons, exercise } = settings.value;
  const widths = [...new Set([...config.widths, ...neurons])].sort((a, b) => a - b);

  function toggle(width: number): void {
    const next = widths.filter((other) => neurons.includes(other) !== (other === width));
    change({ neurons: exercise || !next.length ? [width] : next });
  }

  return (
    <fieldset class="chips" aria-label="Numbers of neurons" disabled={!allows("neurons")}>
      {widths.map((width) => (
        <Button
          key={width}
          label={counted(width, "neuron")}
          pressed={neurons.includes(width)}
          onClick={() => toggle(width)}
        >
          {width}
        </Button>
      ))}
    </fieldset>
  );
}

function MoreSettings() {
  const { seeds, order, exercise, target, hide, lock } = settings.value;
  const seedsHere = shows("seed") && !exercise;
  if (!seedsHere && !shows("epochs") && !shows("rate")) return null;
  const notes = [
    seedsHere && seeds.length > 0 && counted(seeds.length, "typed seed"),
    seedsHere && order !== null && `order ${order}`,
    recipeNote(settings.value),
  ];
  const unusual = notes.filter(Boolean).join(", ");
  return (
    <details open={exercise || undefined}>
      <summary>More settings {unusual && <span class="muted">({unusual})</span>}</summary>
      <div class="fields">
        <Field name="epochs" control="epochs" label="Epochs" />
        <Field name="rate" control="rate" label="Learning rate" />
        <Field name="betas" control="rate" label="Adam's betas" />
        {seedsHere && (
          <>
            <Field name="seeds" control="seed" label="Seeds" placeholder="random, or 7, 42" />
            <Field name="order" control="seed" label="One order seed" placeholder="each its own" />
          </>
        )}
      </div>
      {exercise && target === null && !hide.length && !lock.length && (
        <Button onClick={() => change({ exercise: false, task: "" })}>Show the whole lab</Button>
      )}
    </details>
  );
}
