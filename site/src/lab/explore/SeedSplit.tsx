import { useMemo } from "preact/hooks";
import { counted, threePlaces } from "../../base/numbers";
import { Button } from "../Button";
import { Swarm } from "../spread/Swarm";
import { SPLIT_TRIES, startSplit } from "../state/experiments";
import { type Held, isFinished, type Series, seriesOf } from "../state/fits";
import { METRIC_NAMES } from "../state/settings";
import { fits, metric, selected, settings } from "../state/store";
import { drawSeeds, running } from "../state/training";

export function SeedSplit() {
  const from = selected.value;
  const neurons = from?.neurons ?? settings.value.neurons[0];
  const series = useMemo(() => seriesOf(fits.value.filter(({ held }) => held)), [fits.value]);
  const [start, order] = (["start", "order"] as Held[]).map((held) =>
    series.findLast(({ fits }) => fits[0].held === held && fits[0].neurons === neurons),
  );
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
            Changing only the order spread {METRIC_NAMES[metric.value]} over {spread(start)}.
            Changing only the start spread it over {spread(order)}.
          </b>
        )}
      </p>
    </>
  );
}

function spread({ fits }: Series): string {
  const scores = fits.map((fit) => fit.scores[metric.value]);
  return threePlaces(Math.max(...scores) - Math.min(...scores));
}
