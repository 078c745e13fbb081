import { threePlaces } from "../../base/numbers";
import { Card } from "../Card";
import { extremes, seriesOf } from "../state/fits";
import { fits, metric, selected } from "../state/store";
import { Thumbnail } from "./Thumbnail";

export function ExtremesCard() {
  const row = seriesOf(fits.value).find((series) => series.fits.some((f) => f === selected.value));
  if (!row) return null;
  return (
    <Card
      title={`The range at ${row.name}`}
      name="extremes"
      help="The worst, median and best fit in the selected fit's row. They had the same data, the same network and the same training. Only the seed differed."
    >
      <div class="thumbnails">
        {Object.entries(extremes(row.fits, metric.value)).map(([name, fit]) => (
          <Thumbnail key={name} fit={fit}>
            {name} <b>{threePlaces(fit.scores[metric.value])}</b>
          </Thumbnail>
        ))}
      </div>
    </Card>
  );
}
