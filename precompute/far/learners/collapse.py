"""Telling a network that failed to train from one that had nothing left to learn."""

from dataclasses import replace

import numpy as np

from precompute.far.learners.fitted import Fitted
from precompute.far.learners.linear import Linear
from precompute.far.learners.problem import Positions, Problem, Rows


def collapsed(fitted: Fitted, old: Positions) -> bool:
    """Whether it learnt under half of what a linear model learns without the `old` features.

    It reads training rows only.
    """
    values, labels = fitted.problem.train
    as_seen = replace(fitted, given=np.ones(values.shape[1], bool))
    chance = 1 / fitted.problem.classes
    learnt = _balanced_accuracy(labels, as_seen.predict(values)) - chance
    if learnt >= (1 - chance) / 2:
        return False
    allowed = fitted.problem.with_columns(~np.isin(fitted.problem.feature_of, old))
    return learnt < _learnable(allowed) / 2


def _learnable(problem: Problem) -> float:
    """How far above chance a linear model's balanced accuracy is, less two standard errors."""
    values, labels = problem.train
    sizes = np.bincount(labels, minlength=problem.classes)
    if not problem.columns or sizes.min() < 2:
        return 0
    half = np.zeros(len(labels), bool)
    half[np.argsort(labels, kind="stable")[::2]] = True
    predicted = np.empty_like(labels)
    for seen in half, ~half:
        rows = Rows(values[seen], labels[seen])
        part = Problem(rows, rows, problem.classes, problem.feature_of, problem.features)
        predicted[~seen] = Linear().fit(part, 0).probabilities(values[~seen]).argmax(0)
    error = np.sqrt((0.25 / sizes).sum()) / len(sizes)
    return float(_balanced_accuracy(labels, predicted) - 1 / len(sizes) - 2 * error)


def _balanced_accuracy(labels: Positions, predicted: Positions) -> float:
    return float(np.mean(np.bincount(labels, predicted == labels) / np.bincount(labels).clip(1)))
