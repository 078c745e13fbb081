import { computed } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import { Button } from "../Button";
import { Card } from "../Card";
import { FigureButtons } from "../export/figure";
import { downloadFits } from "../export/tables";
import { type Metric, seriesOf } from "../state/fits";
import { METRIC_NAMES } from "../state/settings";
import { change, finished, fits, metric } from "../state/store";
import { clear, running } from "../state/training";
import { FitTable } from "./FitTable";
import { Player } from "./Player";
import { Swarm } from "./Swarm";

const series = computed(() => seriesOf(fits.value));

export function SpreadCard() {
  const [tableOpen, setTableOpen] = useState(false);
  const figure = useRef<HTMLDivElement>(null);
  const stored = fits.value.filter((fit) => fit.stored).length;
  return (
    <Card
      title="One dot, one fit"
      name="fits"
      tools={
        <>
          {stored > 0 && (
            <span class="badge">
              {stored < fits.value.length ? "Rings are precomputed" : "Precomputed"}
            </span>
          )}
          {(Object.keys(METRIC_NAMES) as Metric[]).map((name) => (
            <Button
              key={name}
              pressed={metric.value === name}
              onClick={() => change({ metric: name })}
            >
              {METRIC_NAMES[name]}
            </Button>
          ))}
        </>
      }
      help={
        <>
          The dots in a row differ only by their seeds, so a wide row means that the fit is luck.
          Accuracy is the share of test points labelled correctly. F1 balances the class A points
          that were missed against those wrongly claimed. Click a dot, or use the arrow keys, to see
          its fit. Play goes through them from worst to best.
        </>
      }
    >
      <div ref={figure}>
        {series.value.length ? (
          <Swarm series={series.value} />
        ) : (
          <p class="empty">
            {running.value
              ? "The first dots will come as soon as Python is ready."
              : "No fits of this data yet. Will they all come out the same? Fit some and see."}
          </p>
        )}
      </div>
      <Player />
      <div class="foot">
        <details onToggle={(event) => setTableOpen(event.currentTarget.open)}>
          <summary>Table and picture</summary>
          {tableOpen && <FitTable />}
          <FigureButtons of={figure} name="spread" disabled={!series.value.length} />
        </details>
        <div class="row">
          <Button onClick={downloadFits} disabled={!finished.value.length}>
            Download CSV
          </Button>
          <Button onClick={clear} disabled={!fits.value.length}>
            Clear
          </Button>
        </div>
      </div>
    </Card>
  );
}
