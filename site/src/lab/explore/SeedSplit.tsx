import { useMemo } from "preact/hooks";
import { counted, threePlaces } from "../../base/numbers";
import { Button } from "../Button";
import { Swarm } from "../spread/Swarm";
import { SPLIT_TRIES, split, startSplit } from "../state/experiments";
import { isFinished, type Series } from "../state/fits";
import { METRIC_NAMES } from "../state/settings";
import { metric, scoreOf, selected, settings } from "../state/store";
import { drawSeeds, running } from "../state/training";

export function SeedSplit() {
  const from = selected.value;
  const neurons = from?.neurons ?? settings.value.neurons[0];
  const { start, order, seed } = split.value ?? {};
  const series = useMemo(() => [start, order].filter((row) => row !== undefined), [start, order]);
  const done = start && order && [...start.fits, ...order.fits].every(isFinished);
  return (
    <>
      <p class="finding">
        Take the selected fit's seed. Keep its starting weights and try {SPLIT_TRIES} other orders
        of the training points; then keep its order and try {SPLIT_TRIES} other starts. Which row
        will spread more?
      </p>
      <Button
        primary
        disabled={running.value}
        onClick={() => startSplit(neurons, from?.seed ?? drawSeeds(1)[0])}
      >
        Run both at {counted(neurons, "neuron")}
      </Button>
      {series.length > 0 && <Swarm series={series} room={180} />}
      <p class="finding" role="status">
        {done && (
          <b>
            With seed {seed}, changing only the order spread {METRIC_NAMES[metric.value]} over{" "}
            {spread(start)}. Changing only the start spread it over {spread(order)}.
          </b>
        )}
      </p>
    </>
  );
}

function spread({ fits }: Series): string {
  const scores = fits.map(scoreOf);
  return threePlaces(Math.max(...scores) - Math.min(...scores));
}
