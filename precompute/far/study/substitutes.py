"""Taking one feature at a time from the first control, and trying a substitute in its place.

Substitutes are chosen on the split's training rows, and only then scored on its test rows.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from precompute.far.dataset import Positions, Values
from precompute.far.learners.fit import NotFound, fit_model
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
        return [_refitted(fitter, control, feature) for feature in features]
    swapper = _Swapper(fitter, control)
    return [swapper.trial(feature) for feature in features]


def free_choice(fitter: Fitter) -> list[int] | None:
    """A given signature is in every split, so this says which features the data would select."""
    if not fitter.design.signature:
        return None
    fitted = fit_model(fitter.design.learner, fitter.problem, fitter.seed("free choice"))
    return list(map(int, fitted.top(fitter.design.top)))


def _refitted(fitter: Fitter, control: Fit, feature: int) -> Trial:
    """A short list is refitted without the feature, and then with the best one in its place."""
    if feature not in control.top:  # this split chose a list that already does without it
        return Trial(control.scores, control.scores, None)
    learner, seed = fitter.design.learner, fitter.seed(control.place.name)
    others = control.top[control.top != feature]
    labels, classes = fitter.labels[fitter.fold.test], fitter.problem.classes
    dropped = row_scores(fitter.design.settings.score, labels, np.ones((len(labels), classes)))
    if len(others):
        columns = np.flatnonzero(np.isin(fitter.feature_of, others))
        values = fitter.values.take(columns, 1)
        problem = fitter.problem_of(values, fitter.feature_of[columns], fitter.fold.train)
        dropped = fitter.test_scores(fit_model(learner, problem, seed), values)
    if len(fitter.fold.usable) <= len(control.top):
        return Trial(dropped, dropped, None)
    mended = fit_model(learner, fitter.problem, seed, keep=others, without=[feature])
    substitute = np.setdiff1d(mended.top(fitter.design.top), others)[0]
    return Trial(dropped, fitter.test_scores(mended), int(substitute))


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
