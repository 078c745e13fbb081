"""Accuracy, balanced accuracy and AUC, each as a weighted mean of scores that single rows earn.

Two models can then be compared row by row, and one kind of interval serves all three.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq

from precompute.far.dataset import Positions
from precompute.far.verdicts.gaffke import Floats, lower_bound
from precompute.formats.far_settings import Score
from precompute.formats.study import Interval, TooSmall

LEVEL = 0.95
# In cross-validation each row helps to train the fits that score the others. On pure noise that
# can double a score's variance, so beating a guess is tested with an interval √2 times as wide.
SIGNAL_LEVEL = 0.995
USUAL_DISAGREEMENT = 0.05  # the share of rows on which only one of two equal models is right


def row_scores(score: Score, labels: Positions, probabilities: NDArray[np.floating]) -> Floats:
    """(row,): from 0 to 1. `probabilities` is (row, class), from one fit."""
    if score != "auc":
        return np.asarray(probabilities.argmax(1) == labels, float)
    # A row earns the share of its pairings with rows of other classes that are in the right order.
    # For more than two classes, the mean of these is Hand and Till's (2001) AUC.
    rows = {int(number): np.flatnonzero(labels == number) for number in np.unique(labels)}
    earned = np.zeros(len(labels))
    for one, other in permutations(rows, 2):
        own, others = probabilities[rows[one], one], probabilities[rows[other], one]
        earned[rows[one]] += _share_below(own, others)
        earned[rows[other]] += 1 - _share_below(others, own)
    return earned / (2 * max(1, len(rows) - 1))


@dataclass(frozen=True, eq=False)
class Scorer:
    """Means and intervals of these rows' scores. Rows of one group are not independent."""

    score: Score
    labels: Positions
    groups: Positions

    def mean(self, scores: Floats) -> float:
        # Rounded, so that gains and losses that cancel give 0 and not 1e-19.
        return round(float(self._weights @ scores / self._weights.sum()), 14) + 0.0

    def interval(self, scores: Floats) -> Interval:
        return self._interval(scores, 0, LEVEL)

    def difference(self, scores: Floats, others: Floats, level: float = LEVEL) -> Interval:
        return self._interval(scores - others, -1, level)

    @cached_property
    def guessing(self) -> Floats:
        """The rows' scores for a model that always gives the commonest class."""
        sizes = np.bincount(self.labels)
        return row_scores(self.score, self.labels, np.tile(sizes / 1, (len(self.labels), 1)))

    def beats_guessing(self, scores: Floats) -> bool:
        if self.score == "accuracy":
            return self.difference(scores, self.guessing, SIGNAL_LEVEL).low > 0
        return self._interval(scores, 0, SIGNAL_LEVEL).low > self.mean(self.guessing)

    def too_small(self, margin: float) -> TooSmall | None:
        """Whether a model with the controls' very score would fail to be called equivalent."""
        weights, counts = np.unique(np.bincount(self.groups, self._weights), return_counts=True)
        differing = USUAL_DISAGREEMENT / self._stretch**2
        gaps, shares = (-1, 0, 1), (differing / 2, 1 - differing, differing / 2)

        def reach(times: float) -> float:
            """How far below zero its interval would reach, with `times` as many rows."""
            totals = np.outer(gaps, weights).ravel().astype(float)
            units = np.outer(shares, counts).ravel() * times
            low = lower_bound(totals, np.tile(weights, 3), units, -1, (1 - LEVEL) / 2)
            return -low * self._stretch

        if reach(1) < margin:
            return None
        times = brentq(lambda times: reach(times) - margin, 1, 100 / margin**2, rtol=1e-3)
        return TooSmall(
            supported_margin=min(1, round_up(reach(1))),
            rows_needed=round(round_up(times * len(self.labels))),
        )

    @cached_property
    def _weights(self) -> Floats:
        if self.score == "accuracy":
            return np.ones(len(self.labels))
        return len(self.labels) / np.bincount(self.labels)[self.labels]

    @property
    def _stretch(self) -> int:
        """A pairing counts for both of its rows, so an AUC varies twice as far as a mean would."""
        return 2 if self.score == "auc" else 1

    def _interval(self, scores: Floats, worst: float, level: float) -> Interval:
        totals, weights = (np.bincount(self.groups, self._weights * of) for of in (scores, 1))
        # Equal units are counted together. A pair sorts fastest as one complex number.
        units, counts = np.unique((totals + 1j * weights).round(9), return_counts=True)
        mean, tail = self.mean(scores), (1 - level) / 2
        low = lower_bound(units.real, units.imag, counts / 1, worst, tail)
        high = -lower_bound(-units.real, units.imag, counts / 1, -1, tail)
        return Interval(
            estimate=mean,
            low=max(worst, mean - self._stretch * (mean - low)),
            high=min(1, mean + self._stretch * (high - mean)),
        )


def _share_below(values: NDArray[np.floating], others: NDArray[np.floating]) -> Floats:
    """For each value, the share of `others` that are below it. A tie counts as a half."""
    ordered = np.sort(others)
    below = np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")
    return below / (2 * len(others))


def round_up(value: float) -> float:
    """To two significant figures."""
    places = 1 - math.floor(math.log10(value))
    return round(math.ceil(value * 10.0**places) / 10.0**places, places)
