import numpy as np
import pytest

from pywasm import Network, Push, Sample, Trainer, boundary_data, disagreement, score
from pywasm.far import SCALE, Penalty, probe_sets
from pywasm.recipe import EPOCHS, batch_size
from pywasm.scores import loss
from pywasm.seeds import orders, start
from pywasm.shapes import shape_data
from pywasm.stack import Stack

CORNERS = shape_data("corners")
FEW = Sample(CORNERS.train.points[:100], CORNERS.train.labels[:100])


def trained(sample, widths, seeds, epochs, **settings):
    trainer = Trainer(sample, widths, seeds, **settings)
    trainer.advance(epochs)
    return [network for row in trainer.networks() for network in row]


def chances(network, points):
    return 1 / (1 + np.exp(-network.logits(points)))


def test_the_gradient_matches_finite_differences():
    network, probes = start(3, 4), probe_sets()[0]
    push = Push([start(4, 2), start(5, 6)], [start(6, 3)], strength=3)
    stack, slopes, penalty = Stack([[network]]), Stack([[network]]), Penalty(push, FEW, 1, 1)
    rows = penalty.with_next_probes(np.arange(100)[None])
    stack.backpropagation(FEW, 100, slopes.weights, penalty)(rows)

    def objective(nudge):
        nudged = Network(network.weights.astype(float) + nudge)
        differences = [chances(nudged, probes) - chances(each, probes) for each in push.references]
        distances = SCALE * np.mean(np.square(differences), axis=1)
        return loss(nudged, FEW) + np.dot([0.75, 0.75, 1.5], 1 / (1 + distances))

    nudges = 1e-6 * np.eye(len(network.weights))
    expected = [(objective(nudge) - objective(-nudge)) / 2e-6 for nudge in nudges]
    assert slopes.networks()[0][0].weights == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("earlier", [0, 2])
def test_the_weights_are_next_models(earlier):
    import torch
    from torch import nn

    import precompute

    def as_torch(network):
        model = nn.Sequential(
            nn.Linear(2, network.neurons), nn.ReLU(), nn.Linear(network.neurons, 1)
        )
        nn.utils.vector_to_parameters(torch.tensor(network.weights), model.parameters())
        return model

    seed, epochs = 9, 6
    references = trained(FEW, [3], [1, 2, 3], 20)
    shuffles = orders(seed, 100)
    batches = [rows for _ in range(epochs) for rows in next(shuffles).reshape(-1, batch_size(100))]
    points, labels = torch.tensor(FEW.points), torch.tensor(FEW.labels).float()
    probes, steps, done = torch.tensor(probe_sets()), len(batches), [0]

    def loss(model):
        rows = batches[done[-1] % steps]
        return nn.BCEWithLogitsLoss()(model(points[rows])[:, 0], labels[rows])

    def distance(reference, model):
        here = probes[done[-1]]
        return SCALE * (model(here).sigmoid() - reference(here).sigmoid()).square().mean()

    expected = precompute.next_model(
        as_torch(start(seed, 5)),
        [as_torch(each) for each in references],
        loss,
        distance,
        weight=2,
        steps=steps,
        settle_from=steps - 1,  # which keeps the learning rate constant
        after_step=lambda count, *_: done.append(count),
    )
    expected = nn.utils.parameters_to_vector(expected.parameters()).tolist()
    push = Push(references[: 3 - earlier], references[3 - earlier :], strength=2)
    [far] = trained(FEW, [5], [seed], epochs, push=push)
    [ordinary] = trained(FEW, [5], [seed], epochs)
    assert far.weights == pytest.approx(expected, abs=1e-4)
    assert far.weights != pytest.approx(ordinary.weights, abs=0.05)


def test_a_far_fit_does_not_depend_on_its_stack():
    push = Push(trained(FEW, [3], [1, 2, 3], 5))
    together = trained(FEW, [2, 8], [4, 5, 6], 5, push=push)
    [alone] = trained(FEW, [8], [6], 5, push=push)
    assert (together[-1].weights == alone.weights).all()


def test_disagreement_worked_by_hand():
    by_x, by_y, against_x = (
        Network(np.float32(weights))
        for weights in ([1, 0, 20, 1, -20], [0, 1, 20, 1, -20], [1, 0, 20, -1, 20])
    )
    assert disagreement([by_x], [by_x, by_y, against_x]).tolist() == [[0, 0.5, 1]]


def test_a_push_that_cannot_be_used_says_why():
    with pytest.raises(ValueError, match="at least one ordinary fit"):
        Push([])
    with pytest.raises(ValueError, match="from 0 to 10, not nan"):
        Push([start(1, 1)], strength=np.nan)


def test_on_corners_far_fits_are_as_accurate_and_disagree(course):
    """At the lab's defaults, where a far fit has the widest of the widths."""
    widths = course.lab.neurons
    ordinary = trained(CORNERS.train, widths, range(1000, 1020), EPOCHS)
    far = trained(CORNERS.train, [max(widths)], range(2000, 2020), EPOCHS, push=Push(ordinary))

    best = max(score(each, CORNERS.test).accuracy for each in ordinary)
    as_good = np.array([score(each, CORNERS.test).accuracy >= best - 0.01 for each in far])
    two_seeds = disagreement(ordinary, ordinary)[np.triu_indices(len(ordinary), 1)].mean()
    apart = disagreement(far, ordinary)
    passed = as_good & (apart.min(axis=1) >= 0.2) & (apart.mean(axis=1) >= 3 * two_seeds)
    print(f"{passed.sum()} pass; seeds {two_seeds:.3f}; far {apart.mean():.3f}, {apart.min():.3f}")
    assert passed.mean() >= 0.9


def test_with_no_hole_a_far_fit_differs_only_by_its_mistakes():
    data = boundary_data([(-10, -8), (0, 6), (10, -8)], rows=1000)
    ordinary = trained(data.train, [8], [1, 2], 100)
    [far] = trained(data.train, [8], [3], 100, push=Push(ordinary, strength=3))
    cost = score(ordinary[0], data.test).accuracy - score(far, data.test).accuracy
    assert cost > 0.05
    assert disagreement([far], ordinary)[0, 0] == pytest.approx(cost, abs=0.02)
