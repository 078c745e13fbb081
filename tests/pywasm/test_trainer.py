import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pywasm import Adam, Network, Sample, Trainer, boundary_data, fit
from pywasm.scores import loss
from pywasm.seeds import start
from pywasm.stack import Stack
from tests.harness import plain_torch

CLASSIC = [(-10, -10), (-8.875, -3.75), (-4.21875, -3.75), (-0.3125, 1.25), (5, -5), (10, 10)]

# Fitted by Janith Wanniarachchi (janithwanni/iml-tutorial-seed-explorer): neurons, seed, test F1.
PUBLISHED = {
    4: {99551851: 0.98144, 98331669: 0.97364, 95753932: 0.97682, 86508710: 0.97681},
    5: {74306557: 0.97749, 80507208: 0.97911, 62262717: 0.97650, 38690894: 0.97519},
    8: {3683707: 0.99320, 50511772: 0.99395, 92286537: 0.99069, 27035566: 0.99089},
}


def random_sample(rows, inputs):
    points = np.random.default_rng(0).normal(size=(rows, inputs)).astype(np.float32)
    return Sample(points, points.sum(axis=1) > 0)


def weights_after(trainer, *slices):
    for epochs in slices:
        trainer.advance(epochs)
    return [[network.weights.tolist() for network in row] for row in trainer.networks()]


@pytest.mark.parametrize("inputs", [1, 2, 7])
def test_the_gradient_matches_finite_differences(inputs):
    sample, network = random_sample(9, inputs), start(3, 4, inputs)
    stack, slopes = Stack([[network]]), Stack([[network]])
    stack.backpropagation(sample, 9, slopes.weights)(np.arange(9)[None])

    def loss_at(nudge):
        return loss(Network(network.weights.astype(float) + nudge, inputs), sample)

    nudges = 1e-6 * np.eye(len(network.weights))
    expected = [(loss_at(nudge) - loss_at(-nudge)) / 2e-6 for nudge in nudges]
    assert slopes.networks()[0][0].weights == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("sample", "neurons", "seed", "adam"),
    [
        (boundary_data(CLASSIC).train, 4, 7, Adam()),
        (boundary_data(CLASSIC).train, 30, 2**32 - 1, Adam(0.003, 0.5, 0.9999)),
        (random_sample(100, 12), 5, 0, Adam()),
    ],
)
def test_the_weights_are_plain_pytorchs(sample, neurons, seed, adam):
    expected = plain_torch.train(sample, neurons, seed, 3, adam).weights
    [[weights]] = weights_after(Trainer(sample, [neurons], [seed], adam), 3)
    assert weights == pytest.approx(expected, abs=1e-4)


@given(
    widths=st.lists(st.integers(1, 33), min_size=1, max_size=3),
    seeds=st.lists(st.integers(0, 2**32 - 1), min_size=1, max_size=9),
    first_slice=st.integers(0, 4),
    inputs=st.sampled_from([2, 5]),
)
def test_a_fit_depends_on_neither_its_stack_nor_the_slicing(widths, seeds, first_slice, inputs):
    sample = random_sample(300, inputs)
    together = weights_after(Trainer(sample, widths, seeds), first_slice, 4 - first_slice)
    alone = weights_after(Trainer(sample, widths[-1:], seeds[-1:]), 4)
    assert together[-1][-1] == alone[0][0]


def test_start_and_order_seeds_are_separate():
    trainer = Trainer(random_sample(100, 2), [3], [1, 1, 2], order_seeds=[1, 2, 1])
    [[usual, other_order, other_start]] = weights_after(trainer, 0)
    assert usual == other_order != other_start
    [[usual, other_order, _]] = weights_after(trainer, 2)
    assert usual != other_order
    assert [[usual]] == weights_after(Trainer(random_sample(100, 2), [3], [1]), 2)


@pytest.mark.parametrize("neurons", PUBLISHED)
def test_a_dozen_published_fits(neurons):
    fits = fit(knots=CLASSIC, neurons=neurons, seeds=PUBLISHED[neurons], epochs=500)
    assert {each.seed: each.f1 for each in fits} == pytest.approx(PUBLISHED[neurons], abs=0.002)


@pytest.mark.parametrize("neurons", [4, 5, 8])
@pytest.mark.slow
def test_a_hundred_published_fits(shared_data, neurons):
    table = pd.read_csv(shared_data / "published-fits.csv")
    published = table[table.neurons == neurons].head(100)
    gaps = abs(published.f1 - [each.f1 for each in fit(CLASSIC, neurons, published.seed)])
    print(f"{neurons} neurons: {(gaps <= 0.002).sum()} close, {(gaps < 1e-9).sum()} identical")
    assert (gaps <= 0.002).sum() >= 95


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"knots": [(0, 0)]}, "2 to 100 knots"),
        ({"knots": [(0, 0), (0, 1)]}, "share x = 0"),
        ({"knots": [(0, 0), (11, 1)]}, r"\(11, 1\) is outside"),
        ({"knots": [(0, 0), (np.nan, 1)]}, "outside"),
        ({"knots": [(-10, 10), (10, 10)]}, "class B with no training points"),
        ({"neurons": 65}, "from 1 to 64"),
        ({"seeds": [-1]}, "A seed must"),
        ({"seeds": [1.5]}, "A seed must"),
        ({"epochs": 5001}, "5,000"),
        ({"adam": Adam(rate=1e38)}, "diverged"),
    ],
)
def test_bad_input_is_named(changes, message):
    with pytest.raises(ValueError, match=message):
        fit(**{"knots": CLASSIC, "neurons": 3, "seeds": [1], "epochs": 1, **changes})
