import { threePlaces, whole } from "../../base/numbers";
import type { Scores } from "../../network/network";
import { classNames } from "../state/data";
import { data } from "../state/store";

/** The four ratios, beside the confusion matrix that they come from. */
export function ScoreSheet({ scores }: { scores: Scores }) {
  const [a, b] = classNames(data.value);
  const { f1, accuracy, precision, recall } = scores;
  return (
    <div class="score-sheet">
      <dl>
        {Object.entries({ F1: f1, Accuracy: accuracy, Precision: precision, Recall: recall }).map(
          ([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{threePlaces(value)}</dd>
            </div>
          ),
        )}
      </dl>
      <table class="confusion" aria-label="Confusion matrix">
        <tbody>
          <tr>
            <td />
            <th scope="col">Said {a}</th>
            <th scope="col">Said {b}</th>
          </tr>
          <tr>
            <th scope="row">Is {a}</th>
            <td class="right-a">{whole(scores.truePositives)}</td>
            <td class="wrong">{whole(scores.falseNegatives)}</td>
          </tr>
          <tr>
            <th scope="row">Is {b}</th>
            <td class="wrong">{whole(scores.falsePositives)}</td>
            <td class="right-b">{whole(scores.trueNegatives)}</td>
          </tr>
        </tbody>
      </table>
    </div>
  );
}
