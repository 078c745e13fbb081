"""Permutation importance, for a model with no importances of its own."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from precompute.far.learners.problem import Problem, Values

SAMPLE = 200  # rows, among which each feature is shuffled
CELLS = 4_000_000  # in one call of the model


def permutation_importance(predict: Callable[[Values], ArrayLike], problem: Problem) -> Values:
    """(column,): how far the model's probabilities move when each feature is shuffled.

    A rise in error would be zero or noise for most features on a few validation rows. The movement
    needs no labels, so training rows serve. A categorical feature's columns are shuffled together
    and share its importance, which scikit-learn's function cannot do.
    """
    random = np.random.default_rng(0)
    values = problem.train.values[random.permutation(len(problem.train.labels))[:SAMPLE]]
    before, shuffled = np.asarray(predict(values), float), np.roll(values, 1, 0)
    features, widths = np.unique(problem.feature_of, return_counts=True)
    moved = np.zeros(problem.features)
    at_once = max(1, CELLS // values.size)
    for start in range(0, len(features), at_once):
        some = features[start : start + at_once]
        tables = np.where(np.equal.outer(some, problem.feature_of)[:, None], shuffled, values)
        after = np.reshape(predict(tables.reshape(-1, problem.columns)), (-1, *before.shape))
        moved[some] = abs(after - before).mean((1, 2))
    moved[features] /= widths
    return moved[problem.feature_of].astype(np.float32)
