"""Forward selection: a logistic regression that reads exactly `size` features."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dposv

from precompute.far.learners.logistic import Logistic, LogisticLearner, guessing, softmax
from precompute.far.learners.problem import Positions, Problem, Values

LEAST_RIDGE, MOST_RIDGE = 0.3, 100  # on half a squared weight, beside the summed loss
FEW_ROWS = 400  # below this, the classes explain more of a column by chance, so the ridges grow
USUAL_CURVATURE = 0.15  # of one row's loss: p(1 - p)
NEWTON_STEPS = 30
STEP_LENGTHS = 0.5 ** np.arange(10, dtype=np.float32)
# Newton's method ends with the first step that promises to lower the summed loss by less than this.
ROUGHLY, CLOSELY = 2.0, 0.01


@dataclass(frozen=True)
class ForwardSelection(LogisticLearner):
    """Each round adds the feature that would lower the penalised loss most, by a score test.

    The features in `keep` are chosen first. A list that is `given` was not chosen on these rows.
    """

    size: int
    keep: tuple[int, ...] = ()
    given: bool = False
    name = "logistic regression by forward selection"

    def fit(self, problem: Problem, seed: int) -> Logistic:
        values, targets, model = problem.train.values, problem.targets(), guessing(problem)
        ridges = _ridges(values, targets)
        widths = np.bincount(problem.feature_of, minlength=problem.features)
        if np.count_nonzero(widths) <= self.size:
            if self.given:  # a reference gene says nothing alone, but much beside the others
                ridges = np.minimum(ridges, _ridges(_own_parts(values), targets))
            return _newton(_adding(model, np.arange(problem.columns)), values, targets, ridges)
        # On a wide table a score test fills the list with copies of its first features.
        unexplained = None if problem.columns > len(values) else _Unexplained(values, ridges)
        unavailable = widths == 0
        # A feature of many categories gains much by chance. As in Akaike's criterion, it pays twice
        # that for each category after the second.
        charges = (2 * (widths - 2).clip(0) / widths.clip(1))[problem.feature_of].astype(np.float32)
        entering = [feature for feature in self.keep if widths[feature]]
        for chosen in range(len(entering), self.size + 1):
            columns = np.flatnonzero(np.isin(problem.feature_of, entering))
            model, unavailable[entering] = _adding(model, columns), True
            if chosen == self.size:
                break
            if unexplained:
                unexplained.remove(columns)
            model = _newton(model, values, targets, ridges, ROUGHLY)
            gains = problem.by_feature(_gains(model, values, targets, charges, unexplained))
            entering = [int(np.where(unavailable, -np.inf, gains).argmax())]
        return _newton(model, values, targets, ridges)

    def likely_seconds(self, rows: int, columns: int) -> float:
        return self.size * (2e-4 + rows * (columns * 3e-10 + self.size * 2e-8))


def _ridges(values: Values, targets: Values) -> Values:
    """(column,): each one's penalty, which is less the more of its variance the classes explain.

    Under one penalty for all, the last features chosen from a wide table fit noise, and weigh as
    much as the first. The adaptive lasso (Zou 2006) has the same cure.
    """
    explained = ((targets @ values) ** 2 / targets.sum(1, keepdims=True).clip(1)).sum(0)
    share = (explained / len(values)).clip(1e-6, 1)
    ridges = (LEAST_RIDGE / share**2).clip(max=MOST_RIDGE) * max(1, FEW_ROWS / len(values))
    return np.asarray(ridges, np.float32)


def _own_parts(values: Values) -> Values:
    """What a ridge regression on the other columns leaves of each one, at unit variance."""
    parts = values @ np.linalg.inv(values.T @ values + np.eye(values.shape[1]))
    return np.asarray(parts / parts.std(0).clip(1e-12), np.float32)


class _Unexplained:
    """Each column's sum of squares, less what a ridge regression on the chosen ones explains."""

    def __init__(self, values: Values, ridges: Values) -> None:
        self.values, self.ridges = values, ridges
        self.squares: Values = np.einsum("rc,rc->c", values, values)
        self._factor = np.zeros((0, values.shape[1]), np.float32)  # rows of a Cholesky factor

    def remove(self, columns: Positions) -> None:
        for column in columns:
            row = self.values[:, column].copy() @ self.values
            row -= self._factor[:, column] @ self._factor
            row /= np.sqrt(self.squares[column] + self.ridges[column] / USUAL_CURVATURE)
            self._factor = np.vstack([self._factor, row])
            self.squares = (self.squares - row * row).clip(0)


def _gains(
    model: Logistic,
    values: Values,
    targets: Values,
    charges: Values,
    unexplained: _Unexplained | None,
) -> Values:
    """(column,): the squared gradient over the curvature, summed over contrasts between classes.

    With no `unexplained`, it is the squared gradient alone, by which the lasso ranks columns.
    """
    probabilities = model.probabilities(values)
    covariance = np.diag(probabilities.sum(1)) - probabilities @ probabilities.T
    variances, contrasts = np.linalg.eigh(covariance / len(values))
    # The first contrast raises every class alike, which changes nothing.
    gradients = contrasts[:, 1:].T @ (probabilities - targets) @ values
    if not unexplained:
        return np.asarray((gradients**2).sum(0) - charges * variances.sum() * len(values))
    curvatures = variances[1:, None] * unexplained.squares
    gains: Values = (gradients**2 - charges * curvatures) / (curvatures + unexplained.ridges)
    return np.asarray(gains.sum(0))


def _adding(model: Logistic, columns: Positions) -> Logistic:
    zeros = np.zeros((len(model.weights), len(columns)), np.float32)
    return Logistic(
        np.append(model.columns, columns), np.hstack([model.weights, zeros]), model.biases
    )


def _newton(
    start: Logistic, values: Values, targets: Values, ridges: Values, tolerance: float = CLOSELY
) -> Logistic:
    """Newton's method on the penalised loss, halving any step that would raise it."""
    inputs = np.vstack([values.T[start.columns], np.ones_like(targets[:1])])  # (column + 1, row)
    weights = np.hstack([start.weights, start.biases])
    classes, width = weights.shape
    ridge = np.append(ridges[start.columns], np.float32(0.1))  # the biases are free

    def evaluate(weights: Values) -> tuple[Values, float]:
        probabilities = softmax(weights @ inputs)
        loss = -np.log((probabilities * targets).sum(0) + 1e-30).sum(dtype=float)
        return probabilities, float(loss + (weights * weights * ridge).sum() / 2)

    diagonal = np.diag(np.tile(ridge, classes).astype(float) + 1e-5 * len(values))  # for rounding
    probabilities, loss = evaluate(weights)
    for _ in range(NEWTON_STEPS):
        gradient = (probabilities - targets) @ inputs.T + weights * ridge
        weighted = (probabilities[:, None] * inputs).reshape(classes * width, -1)
        hessian = diagonal - weighted @ weighted.T
        for at, block in enumerate((weighted @ inputs.T).reshape(classes, width, width)):
            hessian[at * width : (at + 1) * width, at * width : (at + 1) * width] += block
        # SciPy's checked solvers take longer than these small systems.
        _, solution, failed = dposv(hessian, gradient.ravel())
        if failed:
            raise np.linalg.LinAlgError("A logistic regression's curvature was not positive.")
        step = solution.astype(np.float32)
        for length in STEP_LENGTHS:
            moved = weights - length * step.reshape(weights.shape)
            if (trial := evaluate(moved))[1] < loss:
                weights, (probabilities, loss) = moved, trial
                break
        if step @ gradient.ravel() / 2 < tolerance:
            break
    return Logistic(start.columns, weights[:, :-1], weights[:, -1:])
