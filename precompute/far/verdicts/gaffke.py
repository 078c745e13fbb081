"""Gaffke's (2005) confidence bound for the mean of bounded scores.

Add one imaginary row with the worst possible score, weight the rows at random from a flat
Dirichlet distribution, and take a low quantile of the weighted mean. For yes-or-no scores this is
the Clopper–Pearson bound. Unlike a bootstrap, it allows for errors that the sample happens to lack.
"""

from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq

Floats = NDArray[np.float64]


def lower_bound(
    totals: Floats, weights: Floats, counts: Floats, worst: float, tail: float
) -> float:
    """A bound that lies above the true mean with a probability of at most `tail`.

    The independent units are rows or groups of rows. There are `counts[i]` units whose rows'
    weights sum to `weights[i]` and whose weighted scores sum to `totals[i]`. The imaginary unit
    is as heavy as the heaviest.
    """
    heaviest = weights.max()
    excess = np.append(totals - worst * weights, 0).clip(0) / heaviest
    weights, counts = np.append(weights / heaviest, 1), np.append(counts, 1)
    mean = counts @ excess / (counts @ weights)
    if mean < 1e-9:
        return worst
    wanted = NormalDist().inv_cdf(1 - tail)

    def shortfall(bound: float) -> float:
        return _normal_score(excess - bound * weights, counts) - wanted

    # The approximation is 0 / 0 at the mean itself, so the search starts a little below it.
    error = np.sqrt(counts @ (excess - mean * weights) ** 2) / (counts @ weights)
    least, most = mean * 1e-9, mean - min(error, mean) / 10
    return worst + (brentq(shortfall, least, most, xtol=1e-8) if shortfall(least) > 0 else 0)


def _normal_score(terms: Floats, counts: Floats) -> float:
    """The z for which Φ(−z) is the chance that a Dirichlet-weighted mean of `terms` is negative.

    Dirichlet weights are exponential variables over their sum, so that chance is a tail of a sum
    of gamma variables. The saddlepoint approximation (Barndorff-Nielsen's r*) gives it more
    closely than 10,000 draws would, far into the tail and with no randomness.
    """
    terms = terms / -terms.min()
    tilt = brentq(lambda tilt: counts @ (terms / (1 + tilt * terms)), 0, 1 - 1e-12, xtol=1e-14)
    root = np.sqrt(2 * counts @ np.log1p(tilt * terms))
    spread = tilt * np.sqrt(counts @ (terms / (1 + tilt * terms)) ** 2)
    return float(root + np.log(spread / root) / root)
