"""Is the accuracy really equal? Paired bootstrap intervals over patients, and the verdict."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from precompute.far.dataset import Positions
from precompute.formats.far import Interval, Verdict

RESAMPLES = 10_000


def interval(scores: ArrayLike, groups: Positions) -> Interval:
    """The mean of the rows' scores, with a 95% percentile interval from resampling the groups."""
    totals = np.column_stack([np.bincount(groups, np.asarray(scores, float)), np.bincount(groups)])
    # Groups with equal totals are interchangeable, so a resample is a draw of how many of each.
    kinds, sizes = np.unique(totals.round(9), axis=0, return_counts=True)
    drawn = np.random.default_rng(0).multinomial(len(totals), sizes / len(totals), RESAMPLES)
    score, rows = (drawn @ kinds).T
    low, high = np.quantile(score / rows, [0.025, 0.975])
    return Interval(estimate=totals[:, 0].sum() / len(groups), low=low, high=high)


def recalls(labels: Positions, predicted: Positions) -> NDArray[np.float64]:
    return np.bincount(labels, predicted == labels) / np.bincount(labels)


def given_up(recall: NDArray[np.float64], controls: NDArray[np.float64]) -> list[int]:
    """Classes recalled under half as often as by the controls, and by over 10 points less."""
    return np.flatnonzero((recall < controls / 2) & (recall < controls - 0.1)).tolist()


def verdict(gap: Interval, margin: float, class_given_up: bool, has_signal: bool) -> Verdict:
    """To match controls that learnt nothing is no finding, so it is never `equivalent`."""
    if gap.high < -margin:
        return "worse"
    if gap.low > -margin and has_signal and not class_given_up:
        return "equivalent"
    return "inconclusive"
