"""Far fits: Algorithm 1 of the far-models paper, for networks on the square.

A far fit has the usual loss, and a penalty of weight / (1 + distance) for each earlier fit. The
distance is the mean squared difference between the two fits' chances of orange. It is measured at
probes, which are points from all over the square, and it needs no labels.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy import add, divide, matmul, multiply, square, subtract, vecdot
from numpy.typing import NDArray

from pywasm.boundary import EDGE
from pywasm.data import Sample
from pywasm.limits import MAX_PUSH
from pywasm.network import Floats, Network

PUSH = 0.3
SCALE = 10  # the distance between two fits that are sure of opposite answers everywhere
PROBES = 32  # in one step
PROBE_SETS = 128  # the steps take these in turn, so an earlier fit's chances are computed once
PROBE_SEED = 13579
GRID = 100  # points a side on which disagreement is counted, as in the site's pictures

# For the lab's slider, and for the scripts that it exports.
SETTINGS = {
    "push": PUSH,
    "leastPush": 0.01,
    "mostPush": MAX_PUSH,
    "mostReferences": 40,
    "scale": SCALE,
    "probes": PROBES,
    "probeSets": PROBE_SETS,
    "probeSeed": PROBE_SEED,
}


@dataclass(frozen=True)
class Push:
    """The fits that a far fit is pushed away from, and how hard.

    The ordinary fits resemble each other, so together they count as one of Algorithm 1's
    references. Counted singly they would drown out an earlier far fit, and it would be found again.
    """

    ordinary: Sequence[Network]
    earlier: Sequence[Network] = ()  # far fits
    strength: float = PUSH

    def __post_init__(self) -> None:
        if not self.ordinary:
            raise ValueError("A far fit needs at least one ordinary fit to differ from.")
        if not 0 <= self.strength <= MAX_PUSH:
            raise ValueError(f"The push must be from 0 to {MAX_PUSH:g}, not {self.strength!r}.")

    @property
    def references(self) -> list[Network]:
        return [*self.ordinary, *self.earlier]

    @property
    def weights(self) -> list[float]:
        """One for each reference. They add up to the strength."""
        share = self.strength / (1 + len(self.earlier))
        return [share / len(self.ordinary)] * len(self.ordinary) + [share] * len(self.earlier)


def probe_sets() -> Floats:  # (set, probe, input)
    random = np.random.default_rng(PROBE_SEED)
    return random.uniform(-EDGE, EDGE, (PROBE_SETS, PROBES, 2)).astype(np.float32)


def disagreement(networks: Sequence[Network], others: Sequence[Network]) -> NDArray[np.float64]:
    """The share of the square on which two networks give different classes: (network, other)."""
    side = np.linspace(-EDGE, EDGE, GRID, dtype=np.float32)
    grid = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
    theirs = np.array([other.predict(grid) for other in others])
    return np.array([(network.predict(grid) != theirs).mean(axis=1) for network in networks])


class Penalty:
    """A push as the kernel needs it. Probes join each batch, and share its forward pass."""

    def __init__(self, push: Push, train: Sample, widths: int, seeds: int) -> None:
        probes = probe_sets().reshape(-1, 2)
        self.sample = Sample(
            np.vstack([train.points, probes]), np.append(train.labels, np.zeros(len(probes), bool))
        )
        rows = len(train.labels) + np.arange(len(probes))
        self._rows = rows.reshape(PROBE_SETS, 1, PROBES).repeat(seeds, axis=1)
        self._set = -1

        # The sigmoid, in a form that cannot overflow. It is (set, reference, probe).
        chances = [(1 + np.tanh(each.logits(probes) / 2)) / 2 for each in push.references]
        self._chances = np.stack(np.split(np.array(chances, np.float32), PROBE_SETS, axis=1))
        self._difference = np.empty((widths, seeds, len(chances), PROBES), np.float32)
        # With s the sum of squared differences, a penalty is weight × k / (k + s).
        self._k = np.array(PROBES / SCALE, np.float32)
        self._factors = -2 * self._k * np.array(push.weights, np.float32)

    def with_next_probes(self, batch: NDArray[np.intp]) -> NDArray[np.intp]:
        """A batch's rows of `sample`, followed by those of this step's probes."""
        self._set = (self._set + 1) % PROBE_SETS
        return np.concatenate((batch, self._rows[self._set]), axis=1)

    def d_logit(self, chance: Floats) -> Floats:
        """The penalty's gradient at the probes' logits. Both are (width, seed, probe)."""
        difference = subtract(chance[:, :, None], self._chances[self._set], self._difference)
        d_difference = divide(self._factors, square(add(vecdot(difference, difference), self._k)))
        d_chance = matmul(d_difference[:, :, None], difference)[:, :, 0]
        return np.asarray(multiply(d_chance, chance - square(chance)))
