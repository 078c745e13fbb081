import { threePlaces, whole } from "../../base/numbers";
import { spreadOver } from "../../python/protocol";
import { Card } from "../Card";
import { Overlaid } from "../explore/Boundaries";
import { openPanel } from "../Panels";
import { extremes, isFinished, seriesTitle } from "../state/fits";
import { scoreOf, selected, series, shows } from "../state/store";
import { Thumbnail } from "./Thumbnail";

const MOST_OVERLAID = 60;

export function ExtremesCard() {
  const row = series.value.find((each) => each.fits.some((f) => f === selected.value));
  if (!row || row.fits.length < 2) return null;
  const overlaid = spreadOver(row.fits.filter(isFinished), MOST_OVERLAID);
  const [some, all] = [overlaid.length, row.fits.length].map(whole);
  const caption = some === all ? `all ${all}` : `${some} of ${all}`;
  const difference = row.fits[0].far
    ? "They had the same data and the same network, and each was pushed away from earlier fits."
    : "They had the same data, the same network and the same training. Only the seed differed.";
  return (
    <Card
      title={`The range at ${seriesTitle(row)}`}
      name="extremes"
      help={`The worst, median and best fit in the selected fit's row, and then their boundaries together. ${difference}`}
    >
      <div class="thumbnails">
        {Object.entries(extremes(row.fits, scoreOf)).map(([name, fit]) => (
          <Thumbnail key={name} fit={fit}>
            {name} <b>{threePlaces(scoreOf(fit))}</b>
          </Thumbnail>
        ))}
        <button
          type="button"
          class="thumbnail"
          disabled={!shows("panels")}
          onClick={() => openPanel("overlay")}
        >
          <Overlaid label="The boundaries, one over another" fits={overlaid} />
          {caption}
        </button>
      </div>
    </Card>
  );
}
