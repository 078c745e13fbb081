"""The fast kernel is held to the plain file that students read."""

from pathlib import Path

import numpy as np
import pytest

from pywasm import Network, Trainer, boundary_data, plain
from pywasm.scores import loss
from pywasm.seeds import start

ZIGZAG = [(-10, -7), (-4, 6), (3, -6), (10, 7)]


def f1(predicted, labels):
    return 2 * np.sum(predicted & labels) / (predicted.sum() + labels.sum())


def both_ways(data, neurons, seeds, epochs):
    """Each seed's chance of orange at the test points: from the plain file, and from the kernel."""
    trainer = Trainer(data.train, [neurons], seeds)
    trainer.advance(epochs)
    x, y = data.train.points.astype(float), data.train.labels.astype(float)
    for seed, network in zip(seeds, trainer.networks()[0], strict=True):
        with np.errstate(over="ignore"):
            predictor = plain.train(x, y, seed, neurons, epochs)
            yield predictor(data.test.points), 1 / (1 + np.exp(-network.logits(data.test.points)))


def test_it_can_be_read_in_one_sitting():
    assert len(Path(plain.__file__).read_text("utf-8").splitlines()) < 60


def test_its_gradient_matches_finite_differences():
    sample, network = boundary_data(ZIGZAG, rows=20).train, start(3, 4)
    network = Network(network.weights.astype(float))
    layers = network.hidden_weights, network.hidden_biases, network.output_weights
    gradient = plain.backward([*layers, network.weights[-1]], sample.points, sample.labels)
    expected = [
        (loss(Network(network.weights + h), sample) - loss(Network(network.weights - h), sample))
        / 2e-6
        for h in 1e-6 * np.eye(len(network.weights))
    ]
    assert np.concatenate(gradient, axis=None) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("neurons", "rows", "epochs"), [(1, 10, 3), (3, 1000, 0), (8, 5000, 3), (30, 333, 3)]
)
def test_the_kernel_gives_the_same_network(neurons, rows, epochs):
    data = boundary_data(ZIGZAG, rows)
    for by_plain, by_kernel in both_ways(data, neurons, [0, 7, 2**32 - 1], epochs):
        assert by_kernel == pytest.approx(by_plain, abs=1e-4)


@pytest.mark.parametrize(
    ("rows", "epochs", "seeds"),
    [
        (500, 60, 5),
        pytest.param(5000, 500, 10, marks=[pytest.mark.slow, pytest.mark.timeout(1200)]),
    ],
)
def test_finished_fits_have_the_kernels_f1(rows, epochs, seeds):
    data = boundary_data(ZIGZAG, rows)
    gaps = [
        abs(f1(by_plain > 0.5, data.test.labels) - f1(by_kernel > 0.5, data.test.labels))
        for neurons in (2, 3, 4, 5, 6, 8)
        for by_plain, by_kernel in both_ways(data, neurons, range(1, seeds + 1), epochs)
    ]
    print(f"{np.sum(np.array(gaps) <= 0.002)} of {len(gaps)} agree; the widest gap is {max(gaps)}")
    assert np.mean(np.array(gaps) <= 0.002) >= 0.95
