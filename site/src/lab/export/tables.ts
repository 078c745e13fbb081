/** The fits and the points, as CSV. */
import { downloadCsv } from "../../base/download";
import { classNames, inputNames, knotsText, sourceOf } from "../state/data";
import { data, finished, pool } from "../state/store";

export function downloadFits(): void {
  const { knots, shape, table, rows, noise } = data.value;
  const source = table ? [table.name, "", ""] : [shape ?? knotsText(knots), rows, noise];
  const results = ["neurons", "seed", "f1", "accuracy"];
  const settings = ["order_seed", "epochs", "rate", "beta1", "beta2", "data", "rows", "noise"];
  downloadCsv(
    "fits.csv",
    [...results, ...settings, "precomputed"],
    finished.value
      .toSorted((a, b) => a.neurons - b.neurons || a.seed - b.seed)
      .map(({ neurons, seed, scores, orderSeed, recipe: { epochs, rate, betas }, origin }) => [
        ...[neurons, seed, scores.f1, scores.accuracy, orderSeed, epochs, rate, ...betas],
        ...[...source, origin !== "own"],
      ]),
  );
}

/** A table's points come back in its own units, as near as float32 holds them. */
export async function downloadPoints(part: "train" | "test"): Promise<void> {
  const on = data.value;
  const { [part]: sample, centre, unit } = await pool.dataset(sourceOf(on));
  const [a, b] = on.table ? classNames(on) : [1, 0];
  const value = (row: number, input: number) =>
    Number((centre[input] + unit[input] * sample.points[2 * row + input]).toPrecision(9));
  downloadCsv(
    `${part}.csv`,
    [...inputNames(on), "label"],
    Array.from(sample.labels, (label, row) => [value(row, 0), value(row, 1), label ? a : b]),
  );
}
