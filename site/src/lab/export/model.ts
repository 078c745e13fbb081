/** The selected fit, to take away. */
import { download } from "../../base/download";
import { neuronsOf } from "../../network/network";
import { inputNames, sourceOf } from "../state/data";
import { type Fit, kindOf } from "../state/fits";
import { referencesOf } from "../state/requests";
import { data, finished, pool } from "../state/store";
import { introduction, scriptCells } from "./script";

export async function downloadScript(fit: Fit): Promise<void> {
  const cells = [`"""${introduction(fit)}\n"""`, ...(await cellsOf(fit))];
  download(`${fileName(fit)}.py`, `${cells.join("\n\n")}\n`, "text/x-python");
}

export async function downloadNotebook(fit: Fit): Promise<void> {
  const code = (await cellsOf(fit)).map((source) => ({
    cell_type: "code",
    execution_count: null,
    outputs: [],
    source,
  }));
  const cells = [{ cell_type: "markdown", source: introduction(fit) }, ...code];
  downloadJson(`${fileName(fit)}.ipynb`, {
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } },
    cells: cells.map((cell) => ({ ...cell, metadata: {} })),
  });
}

export async function downloadWeights(fit: Fit): Promise<void> {
  const on = data.value;
  const { centre, unit } = (await ownPoints()) ?? { centre: [0, 0], unit: [1, 1] };
  const neurons = neuronsOf(fit.weights);
  downloadJson(`${fileName(fit)}-weights.json`, {
    format: "many-fits-weights",
    version: 1,
    neurons: fit.neurons,
    seed: fit.seed,
    order_seed: fit.orderSeed,
    ...fit.recipe,
    kind: kindOf(fit),
    push: fit.far?.push,
    inputs: inputNames(on).map((name, input) => ({
      name,
      centre: centre[input],
      unit: unit[input],
    })),
    positive_class: on.table?.classes[0] ?? "A",
    hidden_weights: neurons.map(({ x, y }) => [x, y]),
    hidden_biases: neurons.map(({ bias }) => bias),
    output_weights: neurons.map(({ output }) => output),
    output_bias: fit.weights.at(-1),
  });
}

async function cellsOf(fit: Fit): Promise<string[]> {
  const [on, references] = [data.value, referencesOf(fit, finished.value)];
  return scriptCells(fit, on, references, await ownPoints());
}

function ownPoints() {
  return data.value.table ? pool.dataset(sourceOf(data.value)) : undefined;
}

function downloadJson(name: string, value: unknown): void {
  download(name, JSON.stringify(value, null, 1), "application/json");
}

function fileName({ neurons, seed, far }: Fit): string {
  return `${far ? "far-" : ""}fit-${neurons}-neurons-seed-${seed}`;
}
