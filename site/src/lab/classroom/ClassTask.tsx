/** What a student sees of the picture of the class: one fit, from a seed of their own. */
import { threePlaces } from "../../base/numbers";
import { Button } from "../Button";
import { CopyButton } from "../CopyButton";
import { isOwn } from "../state/fits";
import { fitLink } from "../state/link";
import { running } from "../state/run";
import { data, finished } from "../state/store";
import { fitModels } from "../state/training";

export function ClassTask() {
  const fit = finished.value.find(isOwn);
  if (!fit) {
    return (
      <div class="task">
        <h2>One fit of your own</h2>
        <p role="status">
          Everyone has the same data and the same network. Only the seed is yours.
        </p>
        {!running.value && (
          <Button primary onClick={fitModels}>
            Train my fit
          </Button>
        )}
      </div>
    );
  }
  return (
    <div class="task solved">
      <h2>Your seed is {fit.seed}</h2>
      <p role="status">
        Your fit has an F1 of {threePlaces(fit.scores.f1)}. Whatever it scored, send your teacher
        the seed, or copy your result and paste that.
      </p>
      <CopyButton primary text={() => fitLink(fit, data.value, [fit])}>
        Copy my result
      </CopyButton>
    </div>
  );
}
