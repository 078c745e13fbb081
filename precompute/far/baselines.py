"""Logistic regressions to hold the networks against."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from precompute.far.dataset import Positions, Values
from precompute.far.folds import Fold
from precompute.far.verdicts import recalls

STRENGTHS = 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10  # scikit-learn's C
MAX_REFIT_ROWS = 5_000  # far more than a short list of features needs


def tuned_logistic(fold: Fold) -> tuple[float, int]:
    """Validation accuracy, and test rows right, at the strength with the best validation loss."""
    values, labels = fold.scaled(fold.usable), fold.data.labels
    train, validation = values[fold.train], values[fold.validation]
    models = (_logistic(train, labels[fold.train], strength) for strength in STRENGTHS)
    best = min(
        models,
        key=lambda m: log_loss(
            labels[fold.validation], m.predict_proba(validation), labels=m.classes_
        ),
    )
    right = best.predict(values) == labels
    return float(right[fold.validation].mean()), int(right[fold.test].sum())


def right_with_only(fold: Fold, features: Positions) -> int:
    """How many test rows a logistic regression on these features alone gets right."""
    values, labels = fold.scaled(features), fold.data.labels
    train = np.random.default_rng(0).permutation(fold.train)[:MAX_REFIT_ROWS]
    model = _logistic(values[train], labels[train], 1)
    return int((model.predict(values[fold.test]) == labels[fold.test]).sum())


def learnable(fold: Fold, features: Positions) -> float:
    """How far above chance a linear model's balanced accuracy surely is, on training rows."""
    values, labels = fold.scaled(features)[fold.train], fold.data.labels[fold.train]
    sizes = np.bincount(labels)
    if not len(features) or sizes.min() < 2:
        return 0
    half = np.zeros(len(labels), bool)
    half[np.argsort(labels, kind="stable")[::2]] = True
    predicted = np.empty_like(labels)
    for seen in half, ~half:
        predicted[~seen] = _logistic(values[seen], labels[seen], 0.1).predict(values[~seen])
    error = np.sqrt((0.25 / sizes).sum()) / len(sizes)
    return float(recalls(labels, predicted).mean() - 1 / len(sizes) - 2 * error)


def _logistic(values: Values, labels: Positions, strength: float) -> LogisticRegression:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return LogisticRegression(C=strength, tol=1e-3, max_iter=200).fit(values, labels)
