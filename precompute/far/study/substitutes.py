"""Taking one feature at a time from the first control, and trying a substitute in its place.

Substitutes are chosen on the split's training rows, and only then scored on its test rows.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from precompute.far.dataset import Positions, Values
from precompute.far.learners.fit import NotFound, fit_model
from precompute.far.learners.fitted import Fitted
from precompute.far.learners.forward import ForwardSelection
from precompute.far.study.fitting import Fit, Fitter
from precompute.far.verdicts.audits import unit_columns
from precompute.far.verdicts.gaffke import Floats
from precompute.far.verdicts.scores import Scorer, row_scores

HARMLESS = 1 / 3  # of the margin: if a swap loses more than this, the model is trained again


@dataclass(frozen=True, eq=False)
class Trial:
    """The test rows' scores in one split, without one feature."""

    dropped: Floats  # with nothing in its place
    replaced: Floats
    substitute: int | None


def try_without(fitter: Fitter, control: Fit, features: list[int]) -> list[Trial]:
    if fitter.design.settings.short_lists:
        stand_ins = _stand_ins(fitter, control.top, features)
        return [_refitted(fitter, control, at, stand_ins.get(at)) for at in features]
    swapper = _Swapper(fitter, control)
    return [swapper.trial(feature) for feature in features]


def free_choice(fitter: Fitter) -> list[int] | None:
    """A given signature is in every split, so this says which features the data would select."""
    if not fitter.design.signature:
        return None
    fitted = fit_model(fitter.design.learner, fitter.problem, fitter.seed("free choice"))
    return list(map(int, fitted.top(fitter.design.top)))


def _stand_ins(fitter: Fitter, own: Positions, printed: list[int]) -> dict[int, int]:
    """For each printed feature that a split's own list lacks, the one that it has in its place.

    They are paired off, one to one, so that the pairs are as closely correlated as they can be.
    """
    lacking = np.intersect1d(np.setdiff1d(printed, own), fitter.feature_of)
    others = np.setdiff1d(own, printed)
    pairs = linear_sum_assignment(_closeness(fitter, lacking, others), maximize=True)
    return dict(zip(lacking[pairs[0]].tolist(), others[pairs[1]].tolist(), strict=True))


def _closeness(fitter: Fitter, features: Positions, others: Positions) -> Values:
    """(feature, other): the size of their correlation within classes, on the training rows."""
    values, labels = fitter.problem.train
    ones, twos = (np.flatnonzero(np.isin(fitter.feature_of, of)) for of in (features, others))
    sizes = abs(unit_columns(values[:, ones], labels).T @ unit_columns(values[:, twos], labels))
    closeness = np.zeros((len(features), len(others)), np.float32)
    places = features.searchsorted(fitter.feature_of[ones])
    np.maximum.at(closeness, np.ix_(places, others.searchsorted(fitter.feature_of[twos])), sizes)
    return closeness


def _refitted(fitter: Fitter, control: Fit, feature: int, stand_in: int | None) -> Trial:
    """A short list is refitted without the feature, and then with the best one in its place.

    A split that chose a `stand_in` has made the swap already, so there the stand-in is dropped.
    """
    if stand_in is None and feature not in control.top:  # this split cannot use it
        return Trial(control.scores, control.scores, None)
    seed = fitter.seed(control.place.name)
    others = np.setdiff1d(control.top, feature if stand_in is None else stand_in)
    labels, classes = fitter.labels[fitter.fold.test], fitter.problem.classes
    dropped = row_scores(fitter.design.settings.score, labels, np.ones((len(labels), classes)))
    if len(others):
        columns = np.flatnonzero(np.isin(fitter.feature_of, others))
        values = fitter.values.take(columns, 1)
        problem = fitter.problem_of(values, fitter.feature_of[columns], fitter.fold.train)
        dropped = fitter.test_scores(fit_model(fitter.design.list_learner, problem, seed), values)
    if stand_in is not None:
        return Trial(dropped, control.scores, stand_in)
    if len(fitter.fold.usable) <= len(control.top):
        return Trial(dropped, dropped, None)
    mended, substitute = _mended(fitter, control.top[control.top != feature], feature, seed)
    return Trial(dropped, fitter.test_scores(mended), substitute)


def _mended(fitter: Fitter, others: Positions, feature: int, seed: int) -> tuple[Fitted, int]:
    """The model of `others` and the best substitute for `feature`, and that substitute.

    Forward selection names the feature that adds most to the others. A model that is not linear
    may do better with the feature's closest copy, so its validation rows choose between the two.
    """
    learner, problem = fitter.design.list_learner, fitter.problem
    forward = ForwardSelection(len(others) + 1, keep=tuple(others.tolist()))
    linear = fit_model(forward, problem, seed, without=[feature])
    addition = int(np.setdiff1d(linear.top(forward.size), others)[0])
    if isinstance(learner, ForwardSelection):
        given = learner.given and fit_model(learner, problem, seed, only=[*others, addition])
        return given or linear, addition
    rest = np.setdiff1d(fitter.fold.usable, [*others, feature])
    copy = int(rest[_closeness(fitter, np.array([feature]), rest).argmax()])
    fits = {at: fit_model(learner, problem, seed, only=[*others, at]) for at in {addition, copy}}
    values, labels = problem.validation

    def brier_score(candidate: int) -> float:
        errors = fits[candidate].probabilities(values) - np.eye(problem.classes)[labels]
        return float((errors**2).sum())

    best = min(addition, copy, key=brier_score)
    return fits[best], best


class _Swapper:
    """A model of all the features is too dear to train again for each one, so it is edited.

    To drop a feature is to hold it at its mean. To swap it is to predict it from the feature most
    correlated with it within classes. Either way the model no longer reads it.
    """

    def __init__(self, fitter: Fitter, control: Fit) -> None:
        self.fitter, self.values, fold = fitter, fitter.values.copy(), fitter.fold
        self.control = fitter.predictor(fitter.train(control.place))
        self.within_classes = unit_columns(*fitter.problem.train)
        self.seen = np.union1d(fold.train, fold.validation)
        labels = fitter.labels[self.seen]
        self.scorer = Scorer(fitter.design.settings.score, labels, np.arange(len(labels)))
        self.seen_score = self.scorer.mean(self._scores(self.seen))

    def trial(self, feature: int) -> Trial:
        fitter, test = self.fitter, self.fitter.fold.test
        own = np.flatnonzero(fitter.feature_of == feature)
        if not len(own):  # this split does not use it
            scores = self._scores(test)
            return Trial(scores, scores, None)
        substitute = self._closest(own)
        self.values[:, own] = 0
        dropped = self._scores(test)
        self.values[:, own] = self._predicted(own, np.flatnonzero(fitter.feature_of == substitute))
        replaced, lost = (
            self._scores(test),
            self.seen_score - self.scorer.mean(self._scores(self.seen)),
        )
        self.values[:, own] = fitter.values[:, own]
        if lost > HARMLESS * fitter.design.settings.margin:
            with suppress(NotFound):  # the swap is then the best model found
                seed = fitter.seed(f"without {feature}")
                retrained = fit_model(
                    fitter.design.learner, fitter.problem, seed, without=[feature]
                )
                replaced = fitter.test_scores(retrained)
        return Trial(dropped, replaced, substitute)

    def _scores(self, rows: Positions) -> Floats:
        return self.control.scores(self.values[rows], self.fitter.labels[rows])

    def _closest(self, own: Positions) -> int:
        closeness = abs(self.within_classes[:, own].T @ self.within_classes).max(0)
        closeness[own] = -1
        return int(self.fitter.feature_of[closeness.argmax()])

    def _predicted(self, own: Positions, given: Positions) -> Values:
        train = self.fitter.problem.train.values
        weights = np.linalg.lstsq(train[:, given], train[:, own], rcond=1e-4)[0]
        return np.asarray(self.fitter.values[:, given] @ weights, np.float32)
