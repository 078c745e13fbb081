import { useMemo } from "preact/hooks";
import { counted, threePlaces } from "../../base/numbers";
import { Button } from "../Button";
import { Swarm } from "../spread/Swarm";
import { SPLIT_TRIES, split, startSplit } from "../state/experiments";
import { isFinished, type Series } from "../state/fits";
import { METRIC_NAMES, PART_NAMES } from "../state/settings";
import { metric, part, scoreOf, selected, settings, shows } from "../state/store";
import { drawSeeds, running } from "../state/training";

export function SeedSplit() {
  const from = selected.value;
  const neurons = from?.neurons ?? settings.value.neurons[0];
  const { start, order } = split.value ?? {};
  const series = useMemo(() => [start, order].filter((row) => row !== undefined), [start, order]);
  const done = [start, order].every((row) => row?.fits.filter(isFinished).length === SPLIT_TRIES);
  const score = `${PART_NAMES[part.value]} ${metric.value === "f1" ? METRIC_NAMES.f1 : "accuracy"}`;
  return (
    <>
      <p class="finding">
        Take the selected fit's seed. Keep its starting weights and try {SPLIT_TRIES} other orders
        of the training points; then keep its order and try {SPLIT_TRIES} other starts. Which row
        will spread more?{from?.far && " These will be ordinary fits, with no push."}
      </p>
      <Button
        primary
        disabled={running.value}
        onClick={() => startSplit(neurons, from?.seed ?? drawSeeds(1)[0])}
      >
        Run both {named(neurons, from?.seed)}
      </Button>
      {series.length > 0 && <Swarm series={series} room={180} />}
      <p class="finding" role="status">
        {done && split.value && start && order && (
          <b>
            Starting {named(split.value.neurons, split.value.seed)}, changing only the order spread
            the {score} over {spread(start)}. Changing only the start spread it over {spread(order)}
            .
          </b>
        )}
      </p>
    </>
  );
}

function named(neurons: number, seed?: number): string {
  const width = `at ${counted(neurons, "neuron")}`;
  return seed !== undefined && shows("seed") ? `from seed ${seed} ${width}` : width;
}

function spread({ fits }: Series): string {
  const scores = fits.map(scoreOf);
  return threePlaces(Math.max(...scores) - Math.min(...scores));
}
