"""Planted data, whose true explanations are known.

The class is the sign of a hidden normal target. A stand-in is that target plus its own noise, and
every other feature is noise alone. One group of one stand-in is a necessary signal; several groups
are redundant ones.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pywasm.data import Dataset, Sample
from pywasm.limits import MAX_TABLE_ROWS, MIN_ROWS, check_whole

NOISE = -1  # the group of a feature that knows nothing
HELD_OUT_ROWS = 5_000


@dataclass(frozen=True, eq=False)
class Planted:
    """The truth. Every feature has variance 1, so only its relation to the class gives it away."""

    group: NDArray[np.int64]  # (feature,)
    precision: NDArray[np.float64]  # (feature,): 1 / its noise variance, or 0 for pure noise

    def sample(self, rows: int, seed: int | Sequence[int]) -> Sample:
        check_whole("The number of rows", rows, MIN_ROWS, MAX_TABLE_ROWS)
        random = np.random.default_rng(seed)
        target = random.standard_normal((rows, 1))
        noise = random.standard_normal((rows, len(self.group)))
        points = (target * np.sqrt(self.precision) + noise) / np.sqrt(self.precision + 1)
        return Sample(points.astype(np.float32), target[:, 0] > 0)

    def best_accuracy(self, banned: Collection[int] = ()) -> float:
        """What no model can beat on average, without the `banned` features.

        With m stand-ins of noise variance v left, the least squared error is v / (v + m).
        """
        error = 1 / (1 + np.delete(self.precision, list(banned)).sum())
        return 1 - math.acos(math.sqrt(1 - error)) / math.pi


def plant(variances: Sequence[float], size: int, noise_features: int, seed: int = 0) -> Planted:
    """A group of `size` stand-ins for each noise variance, shuffled among pure noise."""
    check_whole("The size of a group", size, 1, 1_000)
    check_whole("The number of noise features", noise_features, 0, 100_000)
    if not variances or not all(variance > 0 for variance in variances):
        raise ValueError("Give each group a noise variance above 0.")
    groups = np.append(np.repeat(np.arange(len(variances)), size), [NOISE] * noise_features)
    group = np.random.default_rng(seed).permutation(groups.astype(np.int64))
    return Planted(group, np.where(group == NOISE, 0, 1 / np.asarray(variances, float)[group]))


def planted_data(
    variances: Sequence[float],
    size: int,
    noise_features: int,
    seed: int = 0,
    rows: int = 1_000,
    banned: Collection[int] = (),
) -> Dataset:
    """Data for the lab's trainer. A banned feature is all zeros, so each keeps its place."""
    truth = plant(variances, size, noise_features, seed)
    sizes = rows, HELD_OUT_ROWS, HELD_OUT_ROWS
    samples = [truth.sample(count, [seed, part + 1]) for part, count in enumerate(sizes)]
    for sample in samples:
        sample.points[:, list(banned)] = 0
    train, validation, test = samples
    return Dataset(train, validation, test)
