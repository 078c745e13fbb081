"""The manager's two pieces of advice, tested: train for longer, and go bigger on little data."""

from dataclasses import dataclass

import pandas as pd

from precompute.formats.course import Course
from precompute.formats.seed_grid import SeedGrid
from sitegen.grid.cast import ShownFit, middle

PLAIN_DROP = 0.02  # in accuracy


@dataclass(frozen=True)
class Longer:
    """The same seeds' test F1, after the usual number of epochs and after more."""

    before: list[float]
    after: list[float]
    stuck: int  # not good before
    rescued: int  # of those, good after
    spoilt: int  # good before, but not after


@dataclass(frozen=True)
class NoisyWidth:
    """Median accuracies at one width, and its middle fit by validation F1."""

    neurons: int
    train: float
    test: float
    validation_f1: float
    fit: ShownFit


@dataclass(frozen=True)
class Noisy:
    widths: list[NoisyWidth]
    best: NoisyWidth  # chosen on validation F1

    @property
    def overfits(self) -> bool:
        large = self.widths[-1]
        return large.train > self.best.train and large.test <= self.best.test - PLAIN_DROP


def train_for_longer(course: Course, grid: SeedGrid) -> Longer:
    both = grid.longer.merge(grid.fits, on=["boundary", "neurons", "seed"], suffixes=("", "_was"))
    was_good, is_good = (both[column] >= course.lesson.good_f1 for column in ("f1_was", "f1"))
    return Longer(
        before=both["f1_was"].round(6).tolist(),
        after=both["f1"].round(6).tolist(),
        stuck=int((~was_good).sum()),
        rescued=int((~was_good & is_good).sum()),
        spoilt=int((was_good & ~is_good).sum()),
    )


def fit_to_noise(fits: pd.DataFrame) -> Noisy:
    widths = []
    for _, cell in fits.groupby("neurons"):
        fit = middle(cell, "validation_f1")
        train, test, validation = cell[["train_accuracy", "accuracy", "validation_f1"]].median()
        widths.append(NoisyWidth(fit.neurons, train, test, validation, fit))
    return Noisy(widths, max(widths, key=lambda width: width.validation_f1))
