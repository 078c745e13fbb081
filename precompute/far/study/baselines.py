"""Logistic regressions to hold the models against: on all features, and on single lists."""

from dataclasses import dataclass

import numpy as np

from precompute.far.dataset import Positions
from precompute.far.learners.fit import fit_model
from precompute.far.learners.forward import ForwardSelection
from precompute.far.learners.linear import Linear
from precompute.far.study.fitting import Fitter
from precompute.far.verdicts.gaffke import Floats

MAX_REFIT_ROWS = 5_000  # far more than a short list of features needs


@dataclass(frozen=True, eq=False)
class LinearBaseline:
    validation_accuracy: float
    scores: Floats  # (test row,)


def linear_baseline(fitter: Fitter) -> LinearBaseline:
    fold, problem = fitter.fold, fitter.problem
    if not fold.holds_out_validation:  # it chooses its penalty on them
        train = np.setdiff1d(fold.train, fold.validation)
        problem = fitter.problem_of(fitter.values, fitter.feature_of, train)
    fitted = fit_model(Linear(), problem, 0)
    predicted = fitter.predictor(fitted).classes(problem.validation.values)
    accuracy = float(np.mean(predicted == problem.validation.labels))
    return LinearBaseline(accuracy, fitter.test_scores(fitted))


def scores_with_only(fitter: Fitter, features: Positions) -> Floats:
    """The test rows' scores for a logistic regression on these features alone."""
    columns = np.flatnonzero(np.isin(fitter.feature_of, features))
    values, train = fitter.values.take(columns, 1), fitter.fold.train
    if len(train) > MAX_REFIT_ROWS:
        train = np.random.default_rng(0).choice(train, MAX_REFIT_ROWS, replace=False)
    problem = fitter.problem_of(values, fitter.feature_of[columns], train)
    learner = ForwardSelection(len(features), given=bool(fitter.design.signature))
    return fitter.test_scores(fit_model(learner, problem, 0), values)


def random_lists(fitter: Fitter) -> list[Positions]:
    """The same draws in each split, so that a list is pooled over the folds as a model's is."""
    design, features = fitter.design, len(fitter.fold.data.features)
    random = np.random.default_rng(design.settings.seed)
    usable = np.isin(np.arange(features), fitter.feature_of)
    orders = (random.permutation(features) for _ in range(design.settings.random_sets))
    return [order[usable[order]][: design.top] for order in orders]
