"""Numbers for the lesson's primer that need a loss or training, so the browser cannot make them."""

from collections.abc import Iterator, Sequence

import numpy as np

from pywasm import Network, Sample, Trainer
from pywasm.scores import loss

REPLAYED = [0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40]  # epochs: enough to see paths part


def loss_along(start: Network, end: Network, sample: Sample) -> list[tuple[float, float]]:
    """The loss on the straight path from one network's weights (0) to another's (1), and beyond."""
    change = end.weights - start.weights
    return [
        (round(along, 2), round(loss(Network(start.weights + along * change), sample), 5))
        for along in np.linspace(-0.1, 1.2, 131).tolist()
    ]


def early_epochs(
    sample: Sample, neurons: int, seeds: Sequence[int], below: int
) -> Iterator[tuple[int, list[Network]]]:
    """Some early epochs `below` a limit, each with every seed's network as it was then."""
    trainer = Trainer(sample, [neurons], seeds)
    for epoch in REPLAYED:
        if epoch < below:
            trainer.advance(epoch - trainer.epoch)
            yield epoch, trainer.networks()[0]
