import { useState } from "preact/hooks";
import { Button } from "../Button";
import { Card } from "../Card";
import { isOwn, type Metric } from "../state/fits";
import { running } from "../state/run";
import { METRIC_NAMES, PART_NAMES, type Settings } from "../state/settings";
import { change, fits, metric, preset, series, settings, shelf } from "../state/store";
import { clear } from "../state/training";
import { FitTable } from "./FitTable";
import { Player } from "./Player";
import { Swarm } from "./Swarm";

export function SpreadCard() {
  const [tableOpen, setTableOpen] = useState(false);
  return (
    <Card
      title="One dot, one fit"
      name="fits"
      tools={
        <>
          <Origins />
          <div class="choices">
            {" "}
            {(Object.keys(METRIC_NAMES) as Metric[]).map((name) => (
              <Button
                key={name}
                pressed={metric.value === name}
                onClick={() => change({ metric: name })}
              >
                {METRIC_NAMES[name]}
              </Button>
            ))}
            <select
              aria-label="Points to score on"
              value={settings.value.on}
              onChange={(event) => change({ on: event.currentTarget.value as Settings["on"] })}
            >
              {Object.entries(PART_NAMES).map(([value, name]) => (
                <option key={value} value={value}>
                  on {name}
                </option>
              ))}
            </select>
          </div>
        </>
      }
      help={
        <>
          The dots in a row differ only by their seeds, so a wide row means that the fit is luck.
          Accuracy is the share of points labelled correctly. F1 balances the orange points that
          were missed against those wrongly claimed. A network learns from the training points.
          Choose among fits on the validation points, and report the test score. Click a dot, or use
          the arrow keys, to see its fit. Play goes through them from worst to best.
        </>
      }
    >
      {series.value.length ? <Swarm series={series.value} /> : <p class="empty">{whyEmpty()}</p>}
      <Player>
        <Button pressed={tableOpen} onClick={() => setTableOpen(!tableOpen)}>
          Table
        </Button>
        <Button onClick={clear} disabled={!fits.value.length}>
          Clear
        </Button>
      </Player>
      {tableOpen && <FitTable />}
    </Card>
  );
}

/** Fits that were not trained here are drawn as rings. */
function Origins() {
  const origins = new Set(fits.value.filter((fit) => !isOwn(fit)).map(({ origin }) => origin));
  if (!origins.size) return null;
  const what = origins.has("link") ? "from a link" : "precomputed";
  const text = fits.value.some(isOwn) ? `Rings are ${what}` : what[0].toUpperCase() + what.slice(1);
  return <span class="badge">{origins.size > 1 ? "Rings were not trained here" : text}</span>;
}

function whyEmpty(): string {
  if (running.value) return "The first dots will come as soon as Python is ready.";
  const problem = !shelf.value && preset.value?.problem;
  return problem || "No fits of this data yet. Will they all come out the same? Fit some and see.";
}
