"""Data sets on the square: fixed points, labelled by a rule such as a drawn boundary."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from pywasm.boundary import EDGE, Knots, below
from pywasm.holes import Gap, Hole, gap_hole, in_hole
from pywasm.limits import MAX_NOISE, MIN_ROWS, check_whole
from pywasm.network import Floats, Labels

ROWS = 5_000  # in each of the training, test and validation sets
POINTS_SEED = 12345
VALIDATION_SEED = 54321
NOISE_SEED = 24680
MOST_IN_THE_HOLE = 0.95  # as a share of the square


@dataclass(frozen=True, eq=False)
class Sample:
    points: Floats  # (row, input)
    labels: Labels  # (row,)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Fit on `train`, choose between fits on `validation`, report on `test`."""

    train: Sample
    validation: Sample
    test: Sample
    # Where points were rescaled, an original value is centre + unit × point.
    centre: tuple[float, ...] = (0.0, 0.0)
    unit: tuple[float, ...] = (1.0, 1.0)
    hole: Sample | None = None  # points from where the three samples have none


def boundary_data(
    knots: Knots, rows: int = ROWS, noise: float = 0.0, gap: Gap | None = None
) -> Dataset:
    """The chapter's data for a boundary, with no points whose x lies in `gap`.

    See `square_data` for `rows` and `noise`.
    """
    return square_data(partial(below, knots), rows, noise, gap_hole(gap))


def square_data(
    rule: Callable[[Floats], Labels], rows: int = ROWS, noise: float = 0.0, hole: Hole = ()
) -> Dataset:
    """Label the fixed points by `rule`, and train on the first `rows` of them.

    Each training label is flipped with chance `noise`. Validation and test labels stay true.
    Points that fall in the `hole` are drawn again, and the test points that did so are kept apart.
    """
    check_whole("The number of training points", rows, MIN_ROWS, ROWS)
    if not 0 <= noise <= MAX_NOISE:
        raise ValueError(f"Label noise must be from 0 to {MAX_NOISE}, not {noise!r}.")
    random = np.random.default_rng(POINTS_SEED)
    points = _scatter(random, 2 * ROWS)[random.permutation(2 * ROWS)]
    train, test = points[:rows], points[ROWS:]
    unseen = test[in_hole(hole, test)]
    if len(unseen) > MOST_IN_THE_HOLE * ROWS:
        raise ValueError("The gap leaves almost no room for points. Make it narrower.")
    _avoid(hole, points, random)
    random = np.random.default_rng(VALIDATION_SEED)
    validation = _scatter(random, ROWS)
    _avoid(hole, validation, random)

    for name, labels in ("training", rule(train)), ("test", rule(test)):
        if labels.all() or not labels.any():
            raise ValueError(
                f"The boundary leaves class {'B' if labels.any() else 'A'} with no {name} points. "
                f"Move it towards the middle of the square{', or move the gap' if hole else ''}."
            )
    flipped = np.random.default_rng(NOISE_SEED).random(rows) < noise
    return Dataset(
        train=Sample(train, rule(train) ^ flipped),
        validation=Sample(validation, rule(validation)),
        test=Sample(test, rule(test)),
        hole=Sample(unseen, rule(unseen)) if hole else None,
    )


def _avoid(hole: Hole, points: Floats, random: np.random.Generator) -> None:
    """Draw each point that lies in the hole again, until none does."""
    again = np.flatnonzero(in_hole(hole, points))
    while len(again):
        points[again] = _scatter(random, len(again))
        again = again[in_hole(hole, points[again])]


def _scatter(random: np.random.Generator, rows: int) -> Floats:
    """Uniform points on the square: every x is drawn first, then every y."""
    return random.uniform(-EDGE, EDGE, (2, rows)).T.astype(np.float32, order="C")
