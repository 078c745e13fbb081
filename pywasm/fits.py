"""The chapter's whole job in one call: a boundary and seeds in, scored networks out."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pywasm.boundary import Knots
from pywasm.data import boundary_data
from pywasm.limits import MAX_EPOCHS, check_whole
from pywasm.network import Floats, Network
from pywasm.recipe import EPOCHS, Adam
from pywasm.scores import Scores, score
from pywasm.trainer import Trainer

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
    data, seeds = boundary_data(knots), list(seeds)
    fits = []
    for first in range(0, len(seeds), SEEDS_AT_ONCE):
        some = seeds[first : first + SEEDS_AT_ONCE]
        trainer = Trainer(data.train, [neurons], some, adam)
        trainer.advance(epochs)
        for seed, network in zip(some, trainer.networks()[0], strict=True):
            if not np.isfinite(network.weights).all():
                raise ValueError(f"Seed {seed} diverged. Try a rate below {adam.rate:g}.")
            fits.append(Fit(seed, network, score(network, data.test)))
    return fits
