"""The story's fits, picked from the grid by rule: always the first seeds, as drawn, that fit."""

from base64 import b64decode
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from precompute.formats.course import Course
from pywasm import Network
from pywasm.boundary import EDGE
from sitegen.assets import pack_floats

Outcome = Literal["line", "between", "good"]

ATTEMPTS = 3  # Joshua's straight lines
GOOD_FITS = 2  # his manager's, and his own at last
STRAIGHT = 0.4  # how far a border may stray from a line and still look like one

_SIDE = 60
_AXIS = np.linspace(-EDGE, EDGE, _SIDE, dtype=np.float32)
_LATTICE = np.stack(np.meshgrid(_AXIS, _AXIS), axis=-1)  # (y, x, input)


@dataclass(frozen=True)
class ShownFit:
    """A stored fit as a page gets it. See site/src/grid/fits.ts."""

    neurons: int
    seed: int
    f1: float
    weights: str

    @property
    def network(self) -> Network:
        return Network(np.frombuffer(b64decode(self.weights), "<f4"))


@dataclass(frozen=True, eq=False)
class Cast:
    attempts: list[ShownFit]
    manager: ShownFit
    bigger: ShownFit  # the seed of Joshua's last failure, at the largest width
    retry: ShownFit


def pick_cast(course: Course, fits: pd.DataFrame) -> Cast:
    """The story's fits, or a ValueError with a remedy if the story does not happen."""
    name, width, good_f1 = course.story.boundary, course.story.neurons, course.lesson.good_f1
    cells = fits.groupby(["boundary", "neurons"], sort=False)
    cell = cells.get_group((name, width))
    outcomes = _first_outcomes(cell, good_f1)
    if not _story_happens(outcomes):
        remedy = "Try two sharp bends and 3 neurons, or more seeds, then run `precompute seeds`."
        for (other, neurons), others in cells:
            can_grow = neurons != max(course.grid.widths)
            if can_grow and _story_happens(_first_outcomes(others, good_f1)):
                remedy = (
                    f"Set story.boundary to {other} and story.neurons to {neurons}, "
                    "then run `precompute seeds`."
                )
                break
        raise ValueError(
            f"{course.path}: the story does not happen on {name} with {width} neurons. It needs "
            f"{ATTEMPTS} seeds that give a straight line and {GOOD_FITS} that give a good fit, "
            f"but there are {outcomes.count('line')} and {outcomes.count('good')}. {remedy}"
        )
    cell = cell.head(len(outcomes))
    attempts = shown(cell[np.equal(outcomes, "line")].head(ATTEMPTS))
    manager, retry = shown(cell[np.equal(outcomes, "good")].head(GOOD_FITS))
    largest = cells.get_group((name, max(course.grid.widths)))
    [bigger] = shown(largest[largest["seed"] == attempts[-1].seed])
    return Cast(attempts, manager, bigger, retry)


def shown(fits: pd.DataFrame) -> list[ShownFit]:
    columns = (fits[name].tolist() for name in ("neurons", "seed", "f1", "weights"))
    return [
        ShownFit(neurons, seed, round(f1, 6), pack_floats(weights))
        for neurons, seed, f1, weights in zip(*columns, strict=True)
    ]


def middle(cell: pd.DataFrame, score: str) -> ShownFit:
    """The fit that comes halfway, by one of its scores."""
    return shown(cell.sort_values(score, kind="stable").iloc[[len(cell) // 2]])[0]


def is_straight(network: Network) -> bool:
    """Whether the network's border across the square is a single straight line."""
    side = network.predict(_LATTICE.reshape(-1, 2)).reshape(_SIDE, _SIDE)
    changes = (side[:-1, :-1] != side[1:, :-1]) | (side[:-1, :-1] != side[:-1, 1:])
    border = _LATTICE[:-1, :-1][changes]
    if len(border) < _SIDE // 2:  # no border, or one that only clips a corner
        return False
    border = border - border.mean(axis=0)
    across = np.linalg.eigh(border.T @ border).eigenvectors[:, 0]
    return bool(np.abs(border @ across).max() < STRAIGHT)


def outcomes_of(cell: pd.DataFrame, good_f1: float) -> Iterator[Outcome]:
    for f1, weights in zip(cell["f1"], cell["weights"], strict=True):
        yield "good" if f1 >= good_f1 else "line" if is_straight(Network(weights)) else "between"


def _first_outcomes(cell: pd.DataFrame, good_f1: float) -> list[Outcome]:
    """As many as the story needs, or all of them if it never happens."""
    outcomes = []
    for outcome in outcomes_of(cell, good_f1):
        outcomes.append(outcome)
        if _story_happens(outcomes):
            break
    return outcomes


def _story_happens(outcomes: list[Outcome]) -> bool:
    return outcomes.count("line") >= ATTEMPTS and outcomes.count("good") >= GOOD_FITS
