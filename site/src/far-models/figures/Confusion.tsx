import { downloadCsv } from "../../base/download";
import { percent } from "../../base/numbers";
import type { View } from "../explorer";
import { Save } from "../parts/Figure";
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
      model.confusion.map((row, truth) => [study.classes[truth], ...row, row[truth] / sum(row)]),
    );
  return (
    <table class="confusion">
      <caption>
        <span class="note">
          Rows: the true {nouns.label}. Columns: what {model.name} says.
        </span>{" "}
        <Save format="CSV" what={`the confusion matrix of ${model.name}`} save={save} />
      </caption>
      <thead>
        <tr>
          <td class="corner" />
          {columns.map((name) => (
            <th key={name} scope="col" title={name}>
              <span>{name}</span>
            </th>
          ))}
          <th scope="col">Right</th>
        </tr>
      </thead>
      <tbody>
        {model.confusion.map((row, truth) => {
          const total = sum(row);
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
              <td class="recall">{percent(row[truth] / total)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function sum(counts: number[]): number {
  return counts.reduce((total, count) => total + count);
}
