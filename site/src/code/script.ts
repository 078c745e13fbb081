/** The reader's code as a script that needs only NumPy: the same data, seeds and scores. */
import type { Config, Settings } from "./config";

const DIVIDER =
  "\n\n# The rest of this file makes the data, and runs the code above from each seed.\n";

export function scriptOf(code: string, settings: Settings, config: Config): string {
  const { knots, gap, rows, noise, neurons, epochs, seeds } = settings;
  const shape = config.shapes.find(({ name }) => name === settings.shape);
  const ordered = knots.toSorted((a, b) => a[0] - b[0]);
  const along = (axis: number) => list(ordered.map((knot) => knot[axis]));
  const rule = shape ? `${shape.formula} > 0` : `y < np.interp(x, ${along(0)}, ${along(1)})`;
  const hole = [...(shape?.hole ?? []), ...(gap ? [[...gap, -10, 10]] : [])];
  const avoidHole = `
    while True:  # points that fall in the hole are drawn again
        x, y = points.T
        boxes = ${list(hole.map(list))}  # left, right, bottom, top
        inside = np.any([(a <= x) & (x <= b) & (c <= y) & (y <= d) for a, b, c, d in boxes], 0)
        if not inside.any():
            break
        points[inside] = random.uniform(-10, 10, (2, inside.sum())).T`;
  return `${code.trimEnd()}\n${DIVIDER}def run_from_each_seed():
    import inspect

    import numpy as np

    random = np.random.default_rng(${config.dataSeeds.points})
    points = random.uniform(-10, 10, (2, 10000)).T.astype(np.float32)[random.permutation(10000)]${hole.length ? avoidHole : ""}
    x, y = points.T
    orange = ${rule}
    flipped = np.random.default_rng(${config.dataSeeds.noise}).random(${rows}) < ${noise}  # label noise
    training = points[:${rows}], orange[:${rows}] ^ flipped
    test_points, test_labels = points[5000:], orange[5000:]

    settings = {"neurons": ${neurons}, "epochs": ${epochs}}
    wanted = {name: settings[name] for name in settings if name in inspect.signature(train).parameters}
    np.seterr(over="ignore")  # a sure prediction overflows exp, which is harmless
    print("seed,f1")
    for seed in range(1, ${seeds} + 1):
        predictor = train(*(array.astype(float) for array in training), seed, **wanted)
        predicted = np.asarray(predictor(test_points.astype(float))) > 0.5
        f1 = 2 * np.sum(predicted & test_labels) / (predicted.sum() + test_labels.sum())
        print(f"{seed},{f1}")


if __name__ == "__main__":
    run_from_each_seed()
`;
}

/** A downloaded script opens as the code that it was made from. */
export function withoutRunner(text: string): string {
  return text.split(DIVIDER)[0];
}

function list(items: (string | number)[]): string {
  return `[${items.join(", ")}]`;
}
