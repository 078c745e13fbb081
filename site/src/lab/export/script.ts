/** A fit's recipe as plain PyTorch, in cells. Only numbers go into it, never a user's text. */
import type { Sample } from "../../network/network";
import type { Dataset } from "../../python/protocol";
import { config, limits } from "../state/config";
import type { Fit } from "../state/fits";
import type { Data } from "../state/settings";

export function introduction({ scores }: Fit): string {
  return `One fit from the Many Fits lab, where its test F1 was ${scores.f1.toFixed(4)}.
Change SEED and run it again: is the fit the same? It needs: pip install numpy torch`;
}

/** `own` holds a table's points. Drawn data is generated afresh by the script. */
export function scriptCells(fit: Fit, data: Data, own?: Dataset): string[] {
  const { epochs, rate, betas } = fit.recipe;
  const settings = `import numpy as np
import torch
from torch import nn

NEURONS = ${fit.neurons}
SEED = ${fit.seed}  # picks the starting weights
ORDER_SEED = ${fit.orderSeed === fit.seed ? "SEED" : fit.orderSeed}  # picks the order of the training rows
EPOCHS = ${epochs}`;

  const training = `# Train.
torch.set_num_threads(1)  # more would only slow so small a network
torch.manual_seed(SEED)
model = nn.Sequential(nn.Linear(2, NEURONS), nn.ReLU(), nn.Linear(NEURONS, 1), nn.Flatten(0))
optimiser = torch.optim.Adam(model.parameters(), lr=${rate}, betas=(${betas.map(float).join(", ")}))
loss = nn.BCEWithLogitsLoss()  # a sigmoid, then binary cross-entropy
shuffler = np.random.default_rng(ORDER_SEED)
inputs, targets = torch.tensor(train_points), torch.tensor(train_labels).float()

for epoch in range(EPOCHS):
    order = torch.tensor(shuffler.permutation(len(inputs)))
    for batch in order.split(round(len(inputs) ** 0.5)):
        optimiser.zero_grad()
        loss(model(inputs[batch]), targets[batch]).backward()
        optimiser.step()`;

  const scoring = `# Score on points that the network has never seen.
predicted = (model(torch.tensor(test_points)) > 0).numpy()
f1 = 2 * (predicted & test_labels).sum() / (predicted.sum() + test_labels.sum())
print(f"Test accuracy: {(predicted == test_labels).mean():.4f}")
print(f"Test F1: {f1:.6f}")`;

  return [settings, own ? ownData(own) : drawnData(data), training, scoring];
}

function drawnData({ knots, shape, rows, noise }: Data): string {
  const formula = config.shapes.find(({ name }) => name === shape)?.formula;
  const rule = formula
    ? `labels = ${formula} > 0`
    : `knots = np.array([${knots.map(([x, y]) => `(${x}, ${y})`).join(", ")}])
labels = y < np.interp(x, knots[:, 0], knots[:, 1])`;
  const flip = `
train_labels = train_labels ^ (np.random.default_rng(${config.dataSeeds.noise}).random(${rows}) < ${noise})`;
  const all = 2 * limits.rows;
  return `# Make the data. Class A is True.
random = np.random.default_rng(${config.dataSeeds.points})
points = random.uniform(-10, 10, (2, ${all})).T.astype(np.float32)
points = points[random.permutation(${all})]
x, y = points.T
${rule}
train_points, train_labels = points[:${rows}], labels[:${rows}]${noise ? flip : ""}
test_points, test_labels = points[${limits.rows}:], labels[${limits.rows}:]`;
}

function ownData({ train, test, centre, unit }: Dataset): string {
  const written = ({ points, labels }: Sample) =>
    Array.from(labels, (label, row) =>
      [points[2 * row], points[2 * row + 1]].map((v) => Number(v.toPrecision(9))).concat(label),
    ).join(";");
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
