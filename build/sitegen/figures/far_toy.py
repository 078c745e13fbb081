"""Far fits on the square. The toy's stored fits are so quick that every build trains them."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from pywasm import Dataset, Network, Push, Trainer, disagreement, score
from pywasm.far import PUSH
from pywasm.shapes import SHAPES, shape_data
from sitegen.assets import pack_floats, pack_sample
from sitegen.figures import Props, figure
from sitegen.pages import Inputs

SHAPE = "corners"
ROWS = 500
NEURONS = 16
EPOCHS = 150
SEEDS = 20  # the ordinary fits have seeds 1 to 20, and the far fits have the next ones
FAR_FITS = 4


@dataclass(frozen=True)
class Toy:
    """The stored fits, and the facts about them that a page's prose may quote."""

    data: Dataset
    ordinary: list[Network]
    far: list[Network]

    @property
    def accuracies(self) -> list[float]:
        return [score(network, self.data.test).accuracy for network in self.ordinary]

    @property
    def far_accuracies(self) -> list[float]:
        return [score(network, self.data.test).accuracy for network in self.far]

    @property
    def seed_disagreement(self) -> float:
        """The share of the square on which two seeds disagree, on average."""
        pairs = np.triu_indices(len(self.ordinary), 1)
        return float(disagreement(self.ordinary, self.ordinary)[pairs].mean())

    @property
    def far_disagreements(self) -> list[float]:
        """The share on which each far fit disagrees with an ordinary fit, on average."""
        return [float(row.mean()) for row in disagreement(self.far, self.ordinary)]


@cache
def stored_toy() -> Toy:
    data = shape_data(SHAPE, ROWS)

    def train(seeds: range, push: Push | None = None) -> list[Network]:
        trainer = Trainer(data.train, [NEURONS], seeds, push=push)
        trainer.advance(EPOCHS)
        return trainer.networks()[0]

    ordinary = train(range(1, SEEDS + 1))
    far: list[Network] = []
    for seed in range(SEEDS + 1, SEEDS + 1 + FAR_FITS):
        far += train(range(seed, seed + 1), Push(ordinary, far))
    return Toy(data, ordinary, far)


@figure("toy/FarToy.tsx", wide=True)
def far_toy(inputs: Inputs) -> Props:
    """Twenty seeds agree about data with a hole. The reader asks for a different fit, and it is
    just as accurate. Python loads when the reader reaches for the button, and then trains live."""
    toy = stored_toy()
    return {
        "python": inputs.python,
        "recipe": {"shape": SHAPE, "rows": ROWS, "neurons": NEURONS, "epochs": EPOCHS},
        "push": PUSH,
        "hole": SHAPES[SHAPE].hole,
        "train": pack_sample(toy.data.train),
        "ordinary": _pack(toy.ordinary, toy.accuracies),
        "far": _pack(toy.far, toy.far_accuracies),
    }


@figure("toy/FarToyCard.tsx", card=False)
def far_toy_card(inputs: Inputs) -> Props:
    """The toy as three small pictures: the seeds, and two far fits. It loads no Python."""
    toy = stored_toy()
    return {
        "hole": SHAPES[SHAPE].hole,
        "train": pack_sample(shape_data(SHAPE, 80).train),
        "ordinary": _pack(toy.ordinary, toy.accuracies),
        "far": _pack(toy.far, toy.far_accuracies)[:2],
    }


def _pack(networks: list[Network], accuracies: list[float]) -> list[Props]:
    return [
        {"weights": pack_floats(network.weights), "accuracy": accuracy}
        for network, accuracy in zip(networks, accuracies, strict=True)
    ]
