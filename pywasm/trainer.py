"""Train many networks on one data set, a slice of epochs at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pywasm.boundary import Knots
from pywasm.data import Sample, boundary_data
from pywasm.limits import MAX_EPOCHS, check_whole
from pywasm.network import Floats, Network
from pywasm.recipe import EPOCHS, Adam
from pywasm.scores import Scores, score
from pywasm.seeds import orders, start
from pywasm.stack import Stack

SEEDS_AT_ONCE = 64  # a taller stack leaves the processor's cache and is no faster


@dataclass(frozen=True)
class Fit:
    """A trained network and its test scores."""

    seed: int
    network: Network
    scores: Scores

    @property
    def f1(self) -> float:
        return self.scores.f1

    @property
    def accuracy(self) -> float:
        return self.scores.accuracy

    @property
    def weights(self) -> Floats:
        return self.network.weights


def fit(
    knots: Knots,
    neurons: int,
    seeds: Iterable[int],
    epochs: int = EPOCHS,
    adam: Adam = Adam(),
) -> list[Fit]:
    """Fit one network a seed to a boundary's data. The fits come in the order of `seeds`."""
    check_whole("The number of epochs", epochs, 0, MAX_EPOCHS)
    data = boundary_data(knots)
    models = [Model(neurons, seed, seed) for seed in seeds]
    fits = []
    for first in range(0, len(models), SEEDS_AT_ONCE):
        some = models[first : first + SEEDS_AT_ONCE]
        trainer = Trainer(data.train, some, adam)
        trainer.advance(epochs)
        for model, network in zip(some, trainer.networks(), strict=True):
            if not np.isfinite(network.weights).all():
                raise ValueError(
                    f"Seed {model.start_seed} diverged. Try a rate below {adam.rate:g}."
                )
            fits.append(Fit(model.start_seed, network, score(network, data.test)))
    return fits


@dataclass(frozen=True)
class Model:
    """A network to train. One seed picks its start, and one the order of its training rows."""

    neurons: int
    start_seed: int
    order_seed: int


class Trainer:
    """Trains models of any widths together. No model's result depends on its company."""

    def __init__(self, sample: Sample, models: Sequence[Model], adam: Adam = Adam()) -> None:
        rows, inputs = sample.points.shape
        self.models = models
        self.epoch = 0
        # Shuffling costs as much as four neurons, so models that share a seed share the work.
        self._orders = {model.order_seed: orders(model.order_seed, rows) for model in models}
        self._stacks = []
        for neurons in {model.neurons for model in models}:
            members = [model for model in models if model.neurons == neurons]
            starts = [start(model.start_seed, neurons, inputs) for model in members]
            self._stacks.append((members, Stack(starts, sample, adam)))

    def advance(self, epochs: int) -> None:
        for _ in range(epochs):
            order = {seed: next(shuffles) for seed, shuffles in self._orders.items()}
            for members, stack in self._stacks:
                stack.train_epoch(np.array([order[model.order_seed] for model in members]))
            self.epoch += 1

    def networks(self) -> list[Network]:
        """Each model as it is now, in the order given."""
        now = {
            model: network
            for members, stack in self._stacks
            for model, network in zip(members, stack.networks(), strict=True)
        }
        return [now[model] for model in self.models]
