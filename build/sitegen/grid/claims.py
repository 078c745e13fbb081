"""The chapter's three claims and its hint about bends, each put to one boundary's fits.

Fits and widths are chosen on validation F1, and reported on test F1.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from precompute.formats.course import Course
from pywasm.boundary import count_bends
from pywasm.network import count_parameters

Verdict = Literal["holds", "weak", "fails"]

AS_GOOD = 0.002  # a gap in F1 of about ten test points
PLAIN_SPREAD = 0.05  # a gap in F1 that is obvious in a picture
SURE = 0.95  # the chance of a good fit that a run of tries should reach


@dataclass(frozen=True)
class Width:
    """Every seed's fit at one width."""

    neurons: int
    parameters: int
    low: float  # nine fits in ten lie from `low` to `high`
    median: float
    high: float
    best: int  # the place of the fit with the highest validation F1
    best_f1: float
    good: float  # the share of good fits
    tries: int | None  # for a SURE chance of a good fit, if any seed gave one

    @property
    def spread(self) -> float:
        return self.high - self.low

    @property
    def cost(self) -> float:
        """Parameters trained on the way to a good fit. Arithmetic grows in step with them."""
        return self.tries * self.parameters if self.tries else math.inf


@dataclass(frozen=True)
class Findings:
    widths: list[Width]
    small: Width  # the narrowest whose best fit matches the typical large one, or the closest
    matching: float  # the share of `small` fits that do
    bends: int

    @property
    def large(self) -> Width:
        return self.widths[-1]

    @property
    def seeds_matter_more_when_small(self) -> Verdict:
        if self.small.spread <= self.large.spread:
            return "fails"
        plain = self.small.spread >= max(PLAIN_SPREAD, 3 * self.large.spread)
        return "holds" if plain else "weak"

    @property
    def small_can_match(self) -> Verdict:
        if self.small.best_f1 < self.large.median - AS_GOOD:
            return "fails"
        return "holds" if self.small.parameters <= self.large.parameters / 2 else "weak"

    @property
    def retrying_pays(self) -> Verdict:
        if not self.small.good:
            return "fails"
        return "holds" if self.small.cost < self.bigger.cost else "weak"

    @property
    def bigger(self) -> Width:
        """The cheapest way to a good fit with more neurons than `small`, or else the widest."""
        wider = [width for width in self.widths if width.neurons > self.small.neurons]
        return min(reversed(wider), key=lambda width: width.cost)

    @property
    def hinted(self) -> Width:
        """The narrowest width with a neuron for each bend, or the widest there is."""
        return next((width for width in self.widths if width.neurons >= self.bends), self.large)


def of_boundary(course: Course, fits: pd.DataFrame, name: str) -> tuple[pd.DataFrame, Findings]:
    """One boundary's rows of the grid, and what they show."""
    if len(course.grid.widths) < 2:
        raise ValueError("It compares widths. Add a second one to grid.widths.")
    own = fits[fits["boundary"] == name]
    return own, find(own, course.lesson.good_f1, count_bends(course.boundaries[name].knots))


def find(fits: pd.DataFrame, good_f1: float, bends: int) -> Findings:
    """What one boundary's fits, at two or more widths, show."""
    cells = [cell for _, cell in fits.groupby("neurons")]
    widths = [_summarise(cell, good_f1) for cell in cells]
    target = cells[-1]["validation_f1"].median() - AS_GOOD
    # Capped at the target, so that the first width to reach it wins, or else the closest.
    small = int(np.argmax([min(cell["validation_f1"].max(), target) for cell in cells[:-1]]))
    matching = (cells[small]["f1"] >= widths[-1].median - AS_GOOD).mean()
    return Findings(widths, widths[small], float(matching), bends)


def tries_needed(chance: float) -> int | None:
    """The fewest tries that give a SURE chance of at least one success."""
    if chance >= SURE:
        return 1
    return math.ceil(math.log(1 - SURE) / math.log(1 - chance)) if chance else None


def _summarise(cell: pd.DataFrame, good_f1: float) -> Width:
    f1, neurons = cell["f1"].to_numpy(), int(cell["neurons"].iloc[0])
    low, median, high = np.quantile(f1, [0.05, 0.5, 0.95]).tolist()
    best, good = int(cell["validation_f1"].argmax()), float(np.mean(f1 >= good_f1))
    return Width(
        neurons=neurons,
        parameters=count_parameters(neurons),
        low=low,
        median=median,
        high=high,
        best=best,
        best_f1=float(f1[best]),
        good=good,
        tries=tries_needed(good),
    )
