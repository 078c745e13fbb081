"""Train many networks on one data set, a slice of epochs at a time."""

from collections.abc import Sequence

import numpy as np

from pywasm.data import Sample
from pywasm.far import Penalty, Push
from pywasm.network import Network
from pywasm.optimiser import Optimiser
from pywasm.recipe import Adam, batch_size
from pywasm.seeds import orders, start
from pywasm.stack import Stack


class Trainer:
    """Trains one network for every width and seed. No network's result depends on its company.

    A seed picks a network's start and the order of its training rows. Give `order_seeds`, one
    for each seed, to pick the orders separately. With a `push`, the networks are far fits.
    """

    def __init__(
        self,
        sample: Sample,
        widths: Sequence[int],
        seeds: Sequence[int],
        adam: Adam = Adam(),
        order_seeds: Sequence[int] | None = None,
        push: Push | None = None,
    ) -> None:
        order_seeds = seeds if order_seeds is None else order_seeds
        if len(order_seeds) != len(seeds):
            raise ValueError(f"{len(seeds)} seeds were given, and {len(order_seeds)} order seeds.")
        rows, inputs = sample.points.shape
        self.epoch = 0
        self._orders = [orders(seed, rows) for seed in order_seeds]
        self._stack = Stack([[start(seed, width, inputs) for seed in seeds] for width in widths])
        self._optimiser = Optimiser(self._stack.weights, adam)

        self._penalty = penalty = Penalty(push, sample, len(widths), len(seeds)) if push else None

        size = batch_size(rows)
        batches = [range(rows)[first : first + size] for first in range(0, rows, size)]
        backpropagate = {
            length: self._stack.backpropagation(sample, length, self._optimiser.gradient, penalty)
            for length in set(map(len, batches))
        }
        self._order = np.empty((len(seeds), rows), np.intp)
        self._batches = [
            (backpropagate[len(batch)], self._order[:, batch.start : batch.stop])
            for batch in batches
        ]

    def advance(self, epochs: int) -> None:
        optimiser, penalty = self._optimiser, self._penalty
        with np.errstate(all="ignore"):  # a sure prediction overflows exp, which is harmless
            for _ in range(epochs):
                for order, shuffles in zip(self._order, self._orders, strict=True):
                    order[:] = next(shuffles)
                steps = zip(self._batches, optimiser.schedule(len(self._batches)), strict=True)
                for (backpropagate, batch), (rate, epsilon) in steps:
                    backpropagate(penalty.with_next_probes(batch) if penalty else batch)
                    optimiser.step(rate, epsilon)
                optimiser.forget_tiny_moments()
                self.epoch += 1

    def networks(self) -> list[list[Network]]:
        """Each network as it is now, by width and then by seed."""
        return self._stack.networks()
