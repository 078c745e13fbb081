import { downloadCsv } from "../../base/download";
import type { View } from "../explorer";
import type { Model } from "../study";

const MOST_CLASSES = 10; // beyond this the matrix is left to the CSV, and only recall is shown

/** How often a model takes each class for each other, with its recall. */
export function Confusion({ explorer, model }: View & { model: Model }) {
  const { study, nouns } = explorer;
  const columns = study.classes.length > MOST_CLASSES ? [] : study.classes;
  const save = () =>
    downloadCsv(
      `confusion-${model.name}.csv`,
      [`true ${nouns.label}`, ...study.classes, "recall"],
      model.confusion.map((row, truth) => [study.classes[truth], ...row, model.recall[truth]]),
    );
  return (
    <table class="confusion">
      <caption>
        <span class="note">
          Rows: the true {nouns.label}. Columns: what {model.name} says.
        </span>{" "}
        <button
          type="button"
          class="quiet"
          aria-label={`Download CSV: the confusion matrix of ${model.name}`}
          onClick={save}
        >
          CSV <span aria-hidden="true">↓</span>
        </button>
      </caption>
      <thead>
        <tr>
          <td class="corner" />
          {columns.map((name) => (
            <th key={name} scope="col" title={name}>
              {name}
            </th>
          ))}
          <th scope="col">Right</th>
        </tr>
      </thead>
      <tbody>
        {model.confusion.map((row, truth) => {
          const total = row.reduce((sum, patients) => sum + patients);
          return (
            <tr key={truth}>
              <th scope="row" title={study.classes[truth]}>
                {study.classes[truth]}
              </th>
              {columns.map((_, said) => (
                <td key={said} class="count" style={{ "--share": row[said] / total }}>
                  {row[said]}
                </td>
              ))}
              <td class="recall">{Math.round(100 * model.recall[truth])}%</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
