/** The fits and the points, as CSV. */
import { downloadCsv } from "../../base/download";
import { leastDisagreement } from "../../network/disagreement";
import { score } from "../../network/network";
import { knotsText, sourceOf } from "../state/data";
import { type Fit, isOwn, kindOf } from "../state/fits";
import { data, dataset, finished, notice, pool } from "../state/store";
import { shortest } from "./script";

export async function downloadFits(): Promise<void> {
  const [on, fits] = [data.value, finished.value];
  const { knots, shape, table, rows, noise, gap } = on;
  const ordinary = fits.filter(({ far }) => !far).map(({ weights }) => weights);
  // A fit that was not trained here comes with its test scores alone.
  const lacking = fits.some(({ train, validation }) => !train || !validation);
  const points =
    dataset.value ?? (lacking && pool.ready.value ? await pool.dataset(sourceOf(on)) : undefined);
  const f1On = (fit: Fit, part: "train" | "validation") =>
    (fit[part] ?? (points && score(fit.weights, points[part])))?.f1;

  const records = fits
    .toSorted((a, b) => a.neurons - b.neurons || a.seed - b.seed)
    .map((fit) => ({
      neurons: fit.neurons,
      seed: fit.seed,
      f1: fit.scores.f1,
      accuracy: fit.scores.accuracy,
      order_seed: fit.orderSeed,
      epochs: fit.recipe.epochs,
      rate: fit.recipe.rate,
      beta1: fit.recipe.betas[0],
      beta2: fit.recipe.betas[1],
      data: table?.name ?? shape ?? knotsText(knots),
      rows: table ? null : rows,
      noise: table ? null : noise,
      precomputed: !isOwn(fit),
      kind: kindOf(fit),
      disagreement: leastDisagreement(fit.weights, ordinary),
      train_f1: f1On(fit, "train"),
      validation_f1: f1On(fit, "validation"),
      push: fit.far?.push,
      gap_from: table ? null : gap?.[0],
      gap_to: table ? null : gap?.[1],
    }));
  downloadCsv("fits.csv", Object.keys(records[0]), records.map(Object.values));
  if (lacking && !points) {
    notice.value = {
      text: "In this CSV, precomputed fits have no training or validation score, because Python has not loaded yet.",
    };
  }
}

/** A table's rows come back exactly as they were read. */
export async function downloadPoints(part: "train" | "test"): Promise<void> {
  const on = data.value;
  if (on.table) {
    const { columns, classes, x, y, labels } = on.table;
    const split = await pool.call<Record<string, number[]>>("table.split_rows", { labels });
    const rows = split[part].map((row) => [x[row], y[row], classes[1 - labels[row]]]);
    return downloadCsv(`${part}.csv`, [...columns, "label"], rows);
  }
  const { points, labels } = (await pool.dataset(sourceOf(on)))[part];
  downloadCsv(
    `${part}.csv`,
    ["x", "y", "label"],
    Array.from(labels, (label, row) => [...shortest(points.subarray(2 * row, 2 * row + 2)), label]),
  );
}
