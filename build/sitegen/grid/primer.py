"""Numbers for the lesson's primer that need a loss or training, so the browser cannot make them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from pywasm import Network, Sample, Trainer
from pywasm.scores import loss
from sitegen.assets import pack_floats

REPLAYED = [0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40]  # epochs: enough to see paths part


def loss_along(start: Network, end: Network, sample: Sample) -> list[tuple[float, float]]:
    """The loss on the straight path from one network's weights (0) to another's (1), and beyond."""
    change = end.weights - start.weights
    return [
        (round(along, 2), round(loss(Network(start.weights + along * change), sample), 5))
        for along in np.linspace(-0.1, 1.2, 131).tolist()
    ]


def replay(
    sample: Sample, neurons: int, seeds: Sequence[int], below: int
) -> tuple[list[int], list[list[str]]]:
    """Some early epochs `below` a limit, and the weights of each seed's network at each."""
    epochs = [epoch for epoch in REPLAYED if epoch < below]
    trainer = Trainer(sample, [neurons], seeds)
    weights = []
    for earlier, epoch in pairwise([0, *epochs]):
        trainer.advance(epoch - earlier)
        weights.append([pack_floats(network.weights) for network in trainer.networks()[0]])
    return epochs, weights
