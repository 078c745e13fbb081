"""One model in one split: fitted through its learner, and measured."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from precompute.far.dataset import Positions, Values
from precompute.far.learners.fit import PAPER_WEIGHT, NotFound, fit_model
from precompute.far.learners.fitted import Fitted
from precompute.far.learners.problem import Problem, Rows
from precompute.far.learners.protocol import importance_name, traits
from precompute.far.study.folds import Fold
from precompute.far.study.plan import Design
from precompute.far.verdicts.gaffke import Floats
from precompute.far.verdicts.scores import row_scores
from precompute.formats.far_settings import Score
from precompute.formats.study import Failure, FoldFit, Penalty, Role

SHUFFLES = 10
STEMS: dict[Role, str] = {"control": "control", "far": "far", "twin": "banned", "paper": "paper"}


@dataclass(frozen=True)
class Place:
    """A model's place in the study: what it is for, and how it is pushed, if it is."""

    role: Role
    step: int = 1
    penalty: Penalty | None = None

    @property
    def name(self) -> str:
        if self.role == "named":
            return "named-ban"
        return f"{'printed' if self.penalty == 'printed' else STEMS[self.role]}-{self.step}"


@dataclass(frozen=True, eq=False)
class Fit:
    place: Place
    references: list[str]
    importance: Values  # (feature,)
    importance_name: str
    top: Positions  # a whole list, even if the model has weight on fewer features than that
    old: Positions
    summary: FoldFit
    predicted: Positions  # (test row,)
    scores: Floats  # (test row,)
    shuffled_scores: Floats  # (test row,): the mean over shuffles of the old features
    patient_map: tuple[Values, Positions] | None  # (row, 2), and each row's cluster


def old_features(references: Sequence[Fit]) -> Positions:
    return np.unique(np.concatenate([np.zeros(0, np.intp), *(fit.top for fit in references)]))


class Fitter:
    """Fits models in one split. It holds a scaled copy of the table, so each task makes its own."""

    def __init__(self, design: Design, fold: Fold) -> None:
        self.design, self.fold, self.labels = design, fold, fold.data.labels
        self.values = fold.scaled()
        self.feature_of = fold.data.feature_of[fold.columns]
        self.problem = self.problem_of(self.values, self.feature_of, fold.train)

    def problem_of(self, values: Values, feature_of: Positions, train: Positions) -> Problem:
        data = self.fold.data
        seen, held = (Rows(values[at], self.labels[at]) for at in (train, self.fold.validation))
        return Problem(seen, held, len(data.classes), feature_of, len(data.features))

    def fit(self, place: Place, references: Sequence[Fit] = ()) -> Fit | Failure:
        try:
            fitted = self.train(place, references)
        except NotFound as error:
            return Failure(name=place.name, reason=f"In split {self.fold.number + 1}, {error}.")
        return self._measure(place, references, fitted)

    def train(self, place: Place, references: Sequence[Fit] = ()) -> Fitted:
        design, seed = self.design, self.seed(place.name)
        if place.role == "control":
            return fit_model(design.list_learner, self.problem, seed, only=design.signature or None)
        if place.penalty is None:
            return fit_model(
                design.learner, self.problem, seed, without=self._old(place, references)
            )
        return fit_model(
            design.learner,
            self.problem,
            seed,
            away_from=[reference.top for reference in references],
            penalty=place.penalty,
            weight=PAPER_WEIGHT if place.role == "paper" else design.settings.weight,
        )

    def seed(self, name: str) -> int:
        key = [self.design.settings.seed, self.fold.number, *name.encode()]
        return int(np.random.SeedSequence(key).generate_state(1)[0])

    def predictor(self, fitted: Fitted, values: Values | None = None) -> Predictor:
        """`values` are every row's, in the columns that `fitted` was given. By default, all."""
        score, shares = self.design.settings.score, None
        if score != "accuracy":
            seen = (self.values if values is None else values)[self.fold.train]
            shares = fitted.probabilities(seen).mean(0).clip(1e-6)
        return Predictor(fitted, score, shares)

    def test_scores(self, fitted: Fitted, values: Values | None = None) -> Floats:
        test = self.fold.test
        rows = (self.values if values is None else values)[test]
        return self.predictor(fitted, values).scores(rows, self.labels[test])

    def _old(self, place: Place, references: Sequence[Fit]) -> Positions:
        return np.array(self.design.ban) if place.role == "named" else old_features(references)

    def _measure(self, place: Place, references: Sequence[Fit], fitted: Fitted) -> Fit:
        fold, predictor = self.fold, self.predictor(fitted)
        top = fitted.top(self.design.top)
        old = np.sort(top) if place.role == "control" else self._old(place, references)
        predicted = predictor.classes(self.values)
        right, losses = predicted == self.labels, fitted.losses or {}
        weighted = top if self.design.settings.short_lists else top[fitted.importance[top] > 0]
        summary = FoldFit(
            top=weighted.tolist(),
            old_count=len(old),
            train_accuracy=right[fold.train].mean(),
            validation_accuracy=right[fold.validation].mean()
            if fold.holds_out_validation
            else None,
            test_accuracy=right[fold.test].mean(),
            primary_loss=losses.get("primary"),
            sparsity_loss=losses.get("sparsity"),
            cluster_loss=losses.get("cluster"),
            push_weights=fitted.push_weights,
            attempts=fitted.attempts,
        )
        values, labels = self.values[fold.test], self.labels[fold.test]
        scores = shuffled = predictor.scores(values, labels)
        if len(moved := np.flatnonzero(np.isin(self.feature_of, old) & fitted.given)):
            random, trials = np.random.default_rng(self.seed(place.name)), []
            for _ in range(SHUFFLES):
                values[:, moved] = random.permutation(values[:, moved])
                trials.append(predictor.scores(values, labels))
            shuffled = np.mean(trials, 0)
        mapped = fold.number == 0 and traits(self.design.learner).clustered
        return Fit(
            place=place,
            references=[reference.place.name for reference in references],
            importance=fitted.importance,
            importance_name=importance_name(fitted.learner, fitted.model, fitted.problem),
            top=top,
            old=old,
            summary=summary,
            predicted=predicted[fold.test],
            scores=scores,
            shuffled_scores=shuffled,
            patient_map=_patient_map(fitted, self.values) if mapped else None,
        )


@dataclass(frozen=True, eq=False)
class Predictor:
    """A fitted model, deciding between classes as the study's score asks.

    Accuracy asks for the likeliest class. The other scores count every class alike, so they ask
    for the class whose probability is furthest above its `shares` of the training rows.
    """

    fitted: Fitted
    score: Score
    shares: Values | None  # (class,)

    def classes(self, values: Values) -> Positions:
        return np.asarray(self._leaning(values).argmax(1))

    def scores(self, values: Values, labels: Positions) -> Floats:
        ranked = self.fitted.probabilities(values) if self.score == "auc" else self._leaning(values)
        return row_scores(self.score, labels, ranked)

    def _leaning(self, values: Values) -> Values:
        probabilities = self.fitted.probabilities(values)
        return probabilities if self.shares is None else probabilities / self.shares


def _patient_map(fitted: Fitted, values: Values) -> tuple[Values, Positions] | None:
    """The first two principal components of the last hidden layer, and the clusters."""
    if (found := fitted.hidden(values)) is None:
        return None
    hidden = found[0] - found[0].mean(0, dtype=float)
    axes = np.linalg.eigh(hidden.T @ hidden).eigenvectors[:, [-1, -2 % hidden.shape[1]]]
    return (hidden @ axes).astype(np.float32), found[1]
