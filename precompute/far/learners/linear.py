"""Sparse logistic regression: an elastic net that keeps or drops a column for all classes at once.

The penalty is that of Simon, Friedman and Hastie (2013). scikit-learn has no such penalty, and its
one solver for a sparse model of several classes takes minutes on a wide table.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from precompute.far.learners.logistic import Logistic, LogisticLearner, guessing, softmax
from precompute.far.learners.problem import Problem, Rows, Values

# As shares of the least strength that leaves every weight at zero.
STRENGTHS = 0.6 ** np.arange(1, 13)
PATIENCE = 2  # weaker penalties that are tried after the best one so far
ENTERING = 50  # columns that may join a model of few columns at once
PASSES = 3
ITERATIONS = 100
TOLERANCE = 0.02  # of the gradient, as a share of the strength


class Linear(LogisticLearner):
    """The penalty's strength is the one with the lowest loss on the validation rows."""

    name = "sparse logistic regression"

    def fit(self, problem: Problem, seed: int) -> Logistic:
        judges = problem.validation if len(problem.validation.labels) else problem.train
        best, least, waited = guessing(problem), math.inf, 0
        for model in _path(problem):
            if (loss := _log_loss(model, judges)) < least:
                best, least, waited = model, loss, 0
            elif (waited := waited + 1) == PATIENCE:
                break
        return best

    def likely_seconds(self, rows: int, columns: int) -> float:
        return 0.03 + rows * (min(columns, 500) * 2e-7 + columns * 1e-8)


def _path(problem: Problem) -> Iterator[Logistic]:
    """Models with ever weaker penalties, each trained from the one before."""
    values, targets, model = problem.train.values, problem.targets(), guessing(problem)
    for strength in (STRENGTHS * problem.association().max()).tolist():
        for done in range(PASSES):
            # A column at zero stays there unless its gradient outweighs the penalty.
            gradients = (model.probabilities(values) - targets) @ values / len(values)
            sizes = np.linalg.norm(gradients, axis=0)
            sizes[model.columns] = 0
            entering = np.flatnonzero(sizes > strength * (1 + TOLERANCE))
            if done and not len(entering):
                break
            entering = entering[np.argsort(-sizes[entering])[: ENTERING + len(model.columns)]]
            weights = np.pad(model.weights, ((0, 0), (0, len(entering))))
            model = Logistic(np.append(model.columns, entering), weights, model.biases)
            model = _descend(model, values, targets, strength)
        yield model


def _descend(start: Logistic, values: Values, targets: Values, strength: float) -> Logistic:
    """Accelerated proximal gradient descent (FISTA), restarted whenever it overshoots."""
    inputs = np.vstack([values.T[start.columns], np.ones_like(targets[:1])])  # (column + 1, row)
    step = 2 * len(values) / _largest_eigenvalue(inputs)
    ahead: Values = np.hstack([start.weights, start.biases])
    current, run = ahead, 0
    for _ in range(ITERATIONS):
        moved = ahead - (softmax(ahead @ inputs) - targets) @ inputs.T * (step / len(values))
        weights = moved[:, :-1]
        sizes = np.sqrt((weights * weights).sum(0)) + 1e-20
        weights *= np.maximum(1 - step * strength / sizes, 0) / (1 + step * strength)
        change, previous, current = moved - ahead, current, moved
        if abs(change).max() < TOLERANCE * step * strength:
            break
        run = run + 1 if np.vdot(change, current - previous) > 0 else 0
        ahead = current + run / (run + 3) * (current - previous)
    used = current[:, :-1].any(0)
    return Logistic(start.columns[used], current[:, :-1][:, used], current[:, -1:])


def _largest_eigenvalue(inputs: Values) -> float:
    """Of `inputs @ inputs.T`, by power iteration, which comes up to it from below."""
    direction: NDArray[np.floating] = np.random.default_rng(0).standard_normal(
        len(inputs), np.float32
    )
    for _ in range(8):
        direction = inputs @ (direction / np.linalg.norm(direction) @ inputs)
    return 1.1 * float(np.linalg.norm(direction))


def _log_loss(model: Logistic, rows: Rows) -> float:
    own = model.probabilities(rows.values)[rows.labels, np.arange(len(rows.labels))]
    return float(-np.log(own.clip(1e-12)).mean())
