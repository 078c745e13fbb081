import { threePlaces } from "../../base/numbers";
import { Card } from "../Card";
import { extremes } from "../state/fits";
import { scoreOf, selected, series } from "../state/store";
import { Thumbnail } from "./Thumbnail";

export function ExtremesCard() {
  const row = series.value.find((each) => each.fits.some((f) => f === selected.value));
  if (!row) return null;
  return (
    <Card
      title={`The range at ${row.name}`}
      name="extremes"
      help="The worst, median and best fit in the selected fit's row. They had the same data, the same network and the same training. Only the seed differed."
    >
      <div class="thumbnails">
        {Object.entries(extremes(row.fits, scoreOf)).map(([name, fit]) => (
          <Thumbnail key={name} fit={fit}>
            {name} <b>{threePlaces(scoreOf(fit))}</b>
          </Thumbnail>
        ))}
      </div>
    </Card>
  );
}
