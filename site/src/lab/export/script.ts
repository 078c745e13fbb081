/** A fit's recipe as plain PyTorch, in cells. Only numbers go into it, never a user's text. */
import { threePlaces } from "../../base/numbers";
import { EDGE } from "../../network/grid";
import { neuronsOf, type Sample } from "../../network/network";
import type { Dataset } from "../../python/protocol";
import { config, limits } from "../state/config";
import type { Fit } from "../state/fits";
import type { Data } from "../state/settings";

interface References {
  ordinary: Fit[];
  earlier: Fit[];
}

export function introduction({ scores, far }: Fit): string {
  return `One ${far ? "far fit" : "fit"} from the Many Fits lab, where its test F1 was ${threePlaces(scores.f1)}.
PyTorch rounds its last digits differently, and now and then training magnifies the difference.
Change SEED and run it again: is the fit the same? It needs: pip install numpy torch`;
}

/** `own` holds a table's points. Drawn data is generated afresh by the script. */
export function scriptCells(fit: Fit, data: Data, references: References, own?: Dataset): string[] {
  const { epochs, rate, betas } = fit.recipe;
  const settings = `${fit.far ? "import itertools\n\n" : ""}import numpy as np
import torch
from torch import nn

NEURONS = ${fit.neurons}
SEED = ${fit.seed}  # picks the starting weights
ORDER_SEED = ${fit.orderSeed === fit.seed ? "SEED" : fit.orderSeed}  # picks the order of the training rows
EPOCHS = ${epochs}`;

  const penalty = fit.far ? " + penalty(model, next(steps))" : "";
  const training = `# Train.
torch.set_num_threads(1)  # more would only slow so small a network
torch.manual_seed(SEED)
model = nn.Sequential(nn.Linear(2, NEURONS), nn.ReLU(), nn.Linear(NEURONS, 1), nn.Flatten(0))
optimiser = torch.optim.Adam(model.parameters(), lr=${rate}, betas=(${betas.map(float).join(", ")}))
loss = nn.BCEWithLogitsLoss()  # a sigmoid, then binary cross-entropy
shuffler = np.random.default_rng(ORDER_SEED)
inputs, targets = torch.tensor(train_points), torch.tensor(train_labels).float()${fit.far ? "\nsteps = itertools.count()" : ""}

for epoch in range(EPOCHS):
    order = torch.tensor(shuffler.permutation(len(inputs)))
    for batch in order.split(round(len(inputs) ** 0.5)):
        optimiser.zero_grad()
        error = loss(model(inputs[batch]), targets[batch])${penalty}
        error.backward()
        optimiser.step()`;

  const scoring = `# Score on points that the network has never seen.
predicted = (model(torch.tensor(test_points)) > 0).numpy()
f1 = 2 * (predicted & test_labels).sum() / (predicted.sum() + test_labels.sum())
print(f"Test accuracy: {(predicted == test_labels).mean():.4f}")
print(f"Test F1: {f1:.6f}")`;

  const points = own ? ownData(own) : drawnData(data);
  if (!fit.far) return [settings, points, training, scoring];
  return [
    settings,
    points,
    ...pushCells(fit.far.push, references),
    training,
    DISAGREEMENT,
    scoring,
  ];
}

/** The shortest decimals that give these 32-bit numbers back. */
export function shortest(values: ArrayLike<number>): number[] {
  return Array.from(values, (value) => {
    const tries = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
    return tries.find((short) => Math.fround(short) === value) ?? value;
  });
}

function pushCells(push: number, { ordinary, earlier }: References): string[] {
  const { probeSeed, probeSets, probes, scale } = config.far;
  const listed = (fits: Fit[]) => {
    const lines = fits.map(({ weights }) => {
      const neurons = neuronsOf(weights).map(({ x, y, bias, output }) => [x, y, bias, output]);
      const rows = neurons.map((row) => `[${shortest(row).join(", ")}]`).join(", ");
      return `    ([${rows}], ${shortest(weights.subarray(-1))}),\n`;
    });
    return `[${lines.length ? "\n" : ""}${lines.join("")}]`;
  };
  const references = `# The fits to differ from. Each is a list of neurons, and then the output's bias.
# A neuron is its weights for x and y, its bias, and its weight in the output.
ORDINARY = ${listed(ordinary)}
EARLIER_FAR = ${listed(earlier)}`;

  const penalty = `# The push. Probes are points from all over the square, and they need no labels.
PUSH = ${push}
probes = np.random.default_rng(${probeSeed}).uniform(-10, 10, (${probeSets}, ${probes}, 2))
probes = torch.tensor(probes, dtype=torch.float32)


def score_of(fit, points):
    neurons, bias = torch.tensor(fit[0], dtype=torch.float32), fit[1]
    return torch.relu(points @ neurons[:, :2].T + neurons[:, 2]) @ neurons[:, 3] + bias


their_chances = torch.stack([score_of(fit, probes).sigmoid() for fit in ORDINARY + EARLIER_FAR])
# The ordinary fits are much alike, so together they count as much as one earlier far fit.
shares = torch.tensor([1 / len(ORDINARY)] * len(ORDINARY) + [1.0] * len(EARLIER_FAR))
pushes = PUSH * shares / shares.sum()


def penalty(model, step):
    """It is largest where the model answers as one of the other fits does."""
    turn = step % len(probes)
    difference = model(probes[turn]).sigmoid() - their_chances[:, turn]
    distances = ${scale} * difference.square().mean(dim=1)
    return (pushes / (1 + distances)).sum()
`;
  return [references, penalty];
}

const DISAGREEMENT = `# How much of the square does it class differently from the nearest ordinary fit above?
side = torch.linspace(-10, 10, 100)
grid = torch.cartesian_prod(side, side)
differences = [(model(grid) > 0) != (score_of(fit, grid) > 0) for fit in ORDINARY]
print(f"Disagreement: {min(each.float().mean() for each in differences):.4f}")`;

function drawnData({ knots, shape, rows, noise, gap }: Data): string {
  const { formula, hole = [] } = config.shapes.find(({ name }) => name === shape) ?? {};
  const boxes = gap ? [...hole, [...gap, -EDGE, EDGE]] : hole;
  const redraw = `

# No point may lie in the hole, which is these boxes: left, right, bottom and top.
HOLE = [${boxes.map((box) => `(${box.join(", ")})`).join(", ")}]
while True:
    x, y = points.T
    boxes = [(x0 <= x) & (x <= x1) & (y0 <= y) & (y <= y1) for x0, x1, y0, y1 in HOLE]
    in_hole = np.any(boxes, axis=0)
    if not in_hole.any():
        break
    points[in_hole] = random.uniform(-10, 10, (2, in_hole.sum())).T
`;
  const rule = formula
    ? `labels = ${formula} > 0`
    : `knots = np.array([${knots.map(([x, y]) => `(${x}, ${y})`).join(", ")}])
labels = y < np.interp(x, knots[:, 0], knots[:, 1])`;
  const flip = `
train_labels = train_labels ^ (np.random.default_rng(${config.dataSeeds.noise}).random(${rows}) < ${noise})`;
  const all = 2 * limits.rows;
  return `# Make the data. Orange is True.
random = np.random.default_rng(${config.dataSeeds.points})
points = random.uniform(-10, 10, (2, ${all})).T.astype(np.float32)
points = points[random.permutation(${all})]${boxes.length ? redraw : ""}
x, y = points.T
${rule}
train_points, train_labels = points[:${rows}], labels[:${rows}]${noise ? flip : ""}
test_points, test_labels = points[${limits.rows}:], labels[${limits.rows}:]`;
}

function ownData({ train, test, centre, unit }: Dataset): string {
  const written = ({ points, labels }: Sample) =>
    Array.from(labels, (label, row) => [
      ...shortest(points.subarray(2 * row, 2 * row + 2)),
      label,
    ]).join(";");
  return `# Your table as the lab split it: x, y and class in each row.
# x and y are (original - centre) / unit, with centre = (${centre.join(", ")})
# and unit = (${unit.join(", ")}).
TRAIN = "${written(train)}"
TEST = "${written(test)}"
train, test = (np.float32([row.split(",") for row in text.split(";")]) for text in (TRAIN, TEST))
train_points, train_labels = train[:, :2], train[:, 2] == 1
test_points, test_labels = test[:, :2], test[:, 2] == 1`;
}

/** Adam refuses a beta written as an integer. */
function float(value: number): string {
  return Number.isInteger(value) ? `${value}.0` : String(value);
}
