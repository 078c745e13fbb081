"""Forward selection: a logistic regression that reads exactly `size` features."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from precompute.far.learners.logistic import Logistic, LogisticLearner, guessing, softmax
from precompute.far.learners.problem import Positions, Problem, Values

RIDGE = 20.0  # the penalty on half the squared weights, beside the loss summed over the rows
USUAL_CURVATURE = 0.15  # of one row's loss: p(1 - p)
REFIT_EVERY = 25  # past this many features, the weights are refitted only now and then
NEWTON_STEPS = 30
TOLERANCE = 1e-3  # of the summed loss


@dataclass(frozen=True)
class ForwardSelection(LogisticLearner):
    """Each round adds the feature that would lower the penalised loss most, by a score test.

    The features in `keep` are chosen first.
    """

    size: int
    keep: tuple[int, ...] = ()
    name = "logistic regression by forward selection"

    def fit(self, problem: Problem, seed: int) -> Logistic:
        values, targets, model = problem.train.values, problem.targets(), guessing(problem)
        widths = np.bincount(problem.feature_of, minlength=problem.features)
        if np.count_nonzero(widths) <= self.size:
            return _newton(_adding(model, np.arange(problem.columns)), values, targets)
        unexplained, unavailable = _Unexplained(values), widths == 0
        entering = [feature for feature in self.keep if widths[feature]]
        for chosen in range(len(entering), self.size + 1):
            columns = np.flatnonzero(np.isin(problem.feature_of, entering))
            model, unavailable[entering] = _adding(model, columns), True
            if chosen == self.size:
                break
            unexplained.remove(columns)
            if chosen % (1 + chosen // REFIT_EVERY) == 0:
                steps = 1 if len(entering) == 1 else NEWTON_STEPS
                model = _newton(model, values, targets, steps)
            gains = problem.by_feature(_gains(model, values, targets, unexplained))
            # One of a feature's categories is implied by the rest, and each further one would
            # gain this much by chance.
            gains *= np.where(widths > 1, 1 - 1 / widths.clip(1), 1)
            gains -= (widths - 2).clip(0) * np.median(gains[widths > 0] / widths[widths > 0]) * 2
            entering = [int(np.where(unavailable, -np.inf, gains).argmax())]
        return _newton(model, values, targets)

    def seconds(self, rows: int, columns: int) -> float:
        return self.size * (2e-4 + rows * (columns * 3e-10 + self.size * 2e-8))


class _Unexplained:
    """Each column's sum of squares, less what a ridge regression on the chosen ones explains."""

    def __init__(self, values: Values) -> None:
        self.values = values
        self.squares: Values = np.einsum("rc,rc->c", values, values)
        self._factor = np.zeros((0, values.shape[1]), np.float32)  # rows of a Cholesky factor

    def remove(self, columns: Positions) -> None:
        for column in columns:
            row = self.values[:, column].copy() @ self.values
            row -= self._factor[:, column] @ self._factor
            row /= np.sqrt(self.squares[column] + RIDGE / USUAL_CURVATURE)
            self._factor = np.vstack([self._factor, row])
            self.squares = (self.squares - row * row).clip(0)


def _gains(model: Logistic, values: Values, targets: Values, unexplained: _Unexplained) -> Values:
    """(column,): the squared gradient over the curvature, summed over contrasts between classes."""
    probabilities = model.probabilities(values)
    covariance = np.diag(probabilities.sum(1)) - probabilities @ probabilities.T
    curvatures, contrasts = np.linalg.eigh(covariance / len(values))
    # The first contrast raises every class alike, which changes nothing.
    gradients = contrasts[:, 1:].T @ (probabilities - targets) @ values
    gains: Values = (gradients**2 / (curvatures[1:, None] * unexplained.squares + RIDGE)).sum(0)
    return gains


def _adding(model: Logistic, columns: Positions) -> Logistic:
    zeros = np.zeros((len(model.weights), len(columns)), np.float32)
    return Logistic(
        np.append(model.columns, columns), np.hstack([model.weights, zeros]), model.biases
    )


def _newton(
    start: Logistic, values: Values, targets: Values, steps: int = NEWTON_STEPS
) -> Logistic:
    """Newton's method on the penalised loss, halving any step that would raise it."""
    inputs = np.vstack([values.T[start.columns], np.ones_like(targets[:1])])  # (column + 1, row)
    weights = np.hstack([start.weights, start.biases])
    classes, width = weights.shape
    ridge = np.append(np.full(width - 1, RIDGE), 0.1).astype(np.float32)  # the biases are free

    def evaluate(weights: Values) -> tuple[Values, float]:
        probabilities = softmax(weights @ inputs)
        loss = -np.log((probabilities * targets).sum(0) + 1e-30).sum(dtype=float)
        return probabilities, float(loss + (weights * weights * ridge).sum() / 2)

    probabilities, loss = evaluate(weights)
    for _ in range(steps):
        gradient = (probabilities - targets) @ inputs.T + weights * ridge
        weighted = (probabilities[:, None] * inputs).reshape(classes * width, -1)
        hessian = np.diag(np.tile(ridge, classes)).astype(float) - weighted @ weighted.T
        for at, block in enumerate((weighted @ inputs.T).reshape(classes, width, width)):
            hessian[at * width : (at + 1) * width, at * width : (at + 1) * width] += block
        hessian[np.diag_indices_from(hessian)] += 1e-5 * len(values)  # outweighs rounding
        factor = cho_factor(hessian, check_finite=False)
        step = cho_solve(factor, gradient.ravel(), check_finite=False).astype(np.float32)
        while (fall := float(step @ gradient.ravel())) > TOLERANCE:
            moved = weights - step.reshape(weights.shape)
            if (trial := evaluate(moved))[1] < loss:
                weights, (probabilities, loss) = moved, trial
                break
            step /= 2
        if fall <= TOLERANCE:
            break
    return Logistic(start.columns, weights[:, :-1], weights[:, -1:])
