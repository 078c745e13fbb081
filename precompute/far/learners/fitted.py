"""A fitted model as a study sees it: in features, whatever the learner and its columns."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from precompute.far.learners.problem import Positions, Problem, Values
from precompute.far.learners.protocol import Learner, traits


@dataclass(eq=False)
class Fitted:
    """Its methods take values with every column of the problem that `fit_model` was given."""

    learner: Learner
    model: Any
    problem: Problem  # as the learner saw it
    given: NDArray[np.bool_]  # (column,): those of the whole problem that the learner saw
    old: Positions = field(default_factory=lambda: np.zeros(0, np.intp))  # it was pushed from them
    off: NDArray[np.bool_] | None = None  # (column seen,): inputs that the search switched off
    attempts: int = 1
    push_weights: list[float] = field(default_factory=list)  # the largest, for each reference
    importance: Values = field(init=False)  # (feature,): summed over its columns; 0 if unused

    def __post_init__(self) -> None:
        by_column = column_importance(self.learner, self.model, self.problem)
        if self.off is not None:
            by_column = np.where(self.off, 0, by_column)
        self.importance = self.problem.by_feature(by_column).astype(np.float32)

    def top(self, size: int) -> Positions:
        """The most important features. Ties go to new ones, then to those closest to the label."""
        features = np.flatnonzero(np.bincount(self.problem.feature_of))
        importance = self.importance[features]
        if len(features) > size:
            contending = importance >= np.partition(importance, -size)[-size]
            features, importance = features[contending], importance[contending]
        order = np.argsort(-importance)
        if len(np.unique(importance)) < len(importance):
            association = self.problem.by_feature(self.problem.association())[features]
            order = np.lexsort((-association, np.isin(features, self.old), -importance))
        return features[order[:size]]

    def probabilities(self, values: Values) -> Values:
        """(row, class). Scores that are not probabilities are taken as logits.

        An AUC compares one row's score with another's, and raw scores need not be comparable.
        """
        scores = _array(self.learner.predict(self.model, self._seen(values)))
        if scores.shape != (len(values), self.problem.classes):
            raise ValueError(
                f"{traits(self.learner).name}'s predict must give a score for each row and class, "
                f"of shape {(len(values), self.problem.classes)}, but it gave {scores.shape}."
            )
        if not np.isfinite(scores).all():
            raise ValueError(f"{traits(self.learner).name} predicted scores that are not finite.")
        are_shares = scores.min(initial=0) >= 0 and (abs(scores.sum(1) - 1) < 1e-3).all()
        return scores if are_shares else np.asarray(softmax(scores, 1))

    def predict(self, values: Values) -> Positions:
        return np.asarray(self.probabilities(values).argmax(1))

    def hidden(self, values: Values) -> tuple[Values, Positions] | None:
        """Each row's last hidden layer and its cluster, if the learner has clusters."""
        hidden = getattr(self.learner, "hidden_clusters", None)
        return hidden(self.model, self._seen(values)) if hidden else None

    @property
    def losses(self) -> dict[str, float] | None:
        """The terms of the loss on the training rows, if the learner names them."""
        losses = getattr(self.learner, "loss_terms", None)
        return losses(self.model, self.problem.train) if losses else None

    def _seen(self, values: Values) -> Values:
        values = values if self.given.all() else values.compress(self.given, 1)
        return values if self.off is None or not self.off.any() else np.where(self.off, 0, values)


def column_importance(learner: Learner, model: Any, problem: Problem) -> Values:
    importance = _array(learner.importance(model, problem))
    if importance.shape != (problem.columns,):
        raise ValueError(
            f"{traits(learner).name}'s importance must have one value for each of the "
            f"{problem.columns:,} columns that it was fitted on, but its shape is "
            f'{importance.shape}. For a scikit-learn model, try importance="permutation".'
        )
    if not (np.isfinite(importance).all() and importance.min(initial=0) >= 0):
        raise ValueError(f"{traits(learner).name}'s importances must be finite and not negative.")
    return importance


def _array(given: Any) -> Values:
    return np.asarray(given.detach().cpu() if hasattr(given, "detach") else given, np.float32)
