/** Every boundary of each row of the swarm, one over another. */
import { seriesOf } from "../state/fits";
import { finished } from "../state/store";
import { Boundaries } from "./Boundaries";

export function Overlay() {
  if (!finished.value.length) return <p class="empty">Waiting for a finished fit.</p>;
  return (
    <div class="gallery">
      {seriesOf(finished.value).map((series) => (
        <Boundaries {...series} key={series.key} />
      ))}
    </div>
  );
}
