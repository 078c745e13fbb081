import { counted, threePlaces } from "../../base/numbers";
import { Button } from "../Button";
import { Thumbnail } from "../individual/Thumbnail";
import {
  BIG,
  BIG_TRIES,
  hunt,
  matches,
  startHunt,
  TOLERANCE,
  TRIES,
  validationF1,
} from "../state/experiments";
import type { Fit } from "../state/fits";
import { fitName } from "../state/store";
import { cancel, running } from "../state/training";

export function Hunt() {
  const state = hunt.value;
  const { big, rounds = [], winner, over } = state ?? {};
  const hunting = state && !over && running.value;
  return (
    <>
      <p class="finding">
        A {BIG}-neuron network sets the bar: the middle one of {BIG_TRIES} seeds. Then {TRIES} seeds
        are tried at each size from the smallest up, until one comes within {TOLERANCE} of its F1 on
        the validation points.
      </p>
      <div class="row">
        <Button primary onClick={() => startHunt()} disabled={running.value}>
          Find the smallest net that matches the big one
        </Button>
        {hunting && <Button onClick={cancel}>Stop</Button>}
      </div>
      <p class="finding" role="status">
        {hunting &&
          (big ? `Trying smaller networks: round ${rounds.length + 1}…` : "Setting the bar…")}
        {big && !over && !hunting && "The hunt was stopped before it ended."}
        {big && over && <b>{verdict(big, winner, rounds.flat().length)}</b>}
      </p>
      {big &&
        [[big], ...rounds]
          .filter((round) => round.length)
          .map((round) => (
            <div class="round" key={round[0].key}>
              <h4>
                {counted(round[0].neurons, "neuron")}
                <small class="muted">{round[0] === big && "the bar, in "}validation F1</small>
              </h4>
              <div class="thumbnails">
                {round.map((attempt) => (
                  <Thumbnail key={attempt.key} fit={attempt}>
                    {threePlaces(validationF1(attempt))}
                    {attempt !== big && matches(attempt, big) && <b> ✓ match</b>}
                  </Thumbnail>
                ))}
              </div>
            </div>
          ))}
    </>
  );
}

function verdict(big: Fit, fit: Fit | undefined, attempts: number): string {
  if (!fit) return `No smaller network matched it in ${counted(attempts, "attempt")}.`;
  const [few, many] = [fit.weights.length, big.weights.length];
  return (
    `Found in ${counted(attempts, "attempt")}: ${fitName(fit)}. On the test points its F1 is ` +
    `${threePlaces(fit.scores.f1)} against ${threePlaces(big.scores.f1)}, with ${few} parameters ` +
    `in place of ${many}: ${many - few} saved.`
  );
}
