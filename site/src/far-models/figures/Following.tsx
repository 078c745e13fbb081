import type { View } from "../explorer";
import { FeatureName } from "../parts/choices";

/** The feature that is being followed, with a way to its ranks and a way to stop. */
export function Following({ explorer }: View) {
  const feature = explorer.feature.value;
  if (feature === null) return null;
  return (
    <div class="far following">
      <span>
        Following{" "}
        <b>
          <FeatureName explorer={explorer} feature={feature} />
        </b>
      </span>
      <a href="#look-up">Look it up</a>
      <button type="button" aria-label="Stop following" onClick={() => explorer.toggle(feature)}>
        ×
      </button>
    </div>
  );
}
