import { counted } from "../../base/numbers";
import { Button } from "../Button";
import { Card } from "../Card";
import { config } from "../state/config";
import { recipeNote } from "../state/settings";
import { change, settings } from "../state/store";
import { fitModels } from "../state/training";
import { checkFields, Field } from "./Field";

export function NetworksCard() {
  const { neurons, replicates, seeds, order, exercise } = settings.value;
  const widths = [...new Set([...config.widths, ...neurons])].sort((a, b) => a - b);
  const typed = seeds.length > 0 && !exercise && counted(seeds.length, "typed seed");
  const notes = [typed, order !== null && `order ${order}`, recipeNote(settings.value)];
  const unusual = notes.filter(Boolean).join(", ");

  function toggle(width: number): void {
    const next = widths.filter((other) => neurons.includes(other) !== (other === width));
    change({ neurons: exercise || !next.length ? [width] : next });
  }

  return (
    <Card
      title="Neurons"
      name="networks"
      help={
        <>
          Each network has one hidden layer of this many neurons. Choose several sizes to compare
          them. Each size is trained once for every replicate, from a different random seed: the
          seed picks the starting weights and the order of the training points, and nothing else.
        </>
      }
    >
      <fieldset class="chips" aria-label="Numbers of neurons">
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
      <div class="go">
        {exercise ? (
          <Field name="seeds" label="Seed" placeholder="random" />
        ) : (
          <Field name="replicates" label="Replicates" disabled={seeds.length > 0} />
        )}
        <span class="muted">
          {!exercise && counted(neurons.length * (seeds.length || replicates), "fit")}
        </span>
        <Button
          primary
          onClick={() => {
            checkFields();
            return fitModels();
          }}
        >
          Fit models
        </Button>
      </div>
      <details>
        <summary>More settings {unusual && <span class="muted">({unusual})</span>}</summary>
        <div class="fields">
          <Field name="epochs" label="Epochs" />
          <Field name="rate" label="Learning rate" />
          <Field name="betas" label="Adam's betas" />
          {!exercise && <Field name="seeds" label="Seeds" placeholder="random, or 7, 42" />}
          {!exercise && <Field name="order" label="One order seed" placeholder="each its own" />}
        </div>
        {exercise && (
          <Button onClick={() => change({ exercise: false })}>Show the whole lab</Button>
        )}
      </details>
    </Card>
  );
}
