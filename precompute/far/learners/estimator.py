"""Any scikit-learn classifier or pipeline as a learner."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import Pipeline

from precompute.far.learners.permutation import permutation_importance
from precompute.far.learners.problem import Positions, Problem, Values
from precompute.far.learners.protocol import getter_name
from precompute.far.names import count, listing

Importance = str | Callable[[Any], ArrayLike]
TREES = 200


@dataclass(frozen=True)
class Estimator:
    """`getter` is `RFE`'s `importance_getter`, or "permutation".

    "auto" reads `coef_` or `feature_importances_`, and permutes where those say nothing about
    the table's own columns. Each fit's seed replaces every `random_state`.
    """

    estimator: Any
    getter: Importance = "auto"

    @property
    def name(self) -> str:
        if not isinstance(self.estimator, Pipeline):
            return type(self.estimator).__name__
        steps = (type(step).__name__ for step in self.estimator if hasattr(step, "fit"))
        return f"a pipeline of {listing(steps)}"

    @property
    def deterministic(self) -> bool:
        return not self._seeds(0)

    def fit(self, problem: Problem, seed: int) -> Any:
        try:
            return clone(self.estimator).set_params(**self._seeds(seed)).fit(*problem.train)
        except ValueError as error:
            raise ValueError(
                f"The model, {self.name}, could not be fitted: {error}\nIt was given an array of "
                f"{count(problem.columns, 'standardised column')}, with categories already coded. "
                "The columns differ from fit to fit, so no step can rely on their names or number."
            ) from error

    def predict(self, model: Any, values: Values) -> ArrayLike:
        scores: Values
        if hasattr(model, "predict_proba"):
            scores = model.predict_proba(values)
        elif hasattr(model, "decision_function"):
            margins = model.decision_function(values)
            scores = softmax(np.c_[-margins, margins] / 2 if margins.ndim == 1 else margins, 1)
        else:
            scores = np.equal.outer(model.predict(values), model.classes_)
        return scores

    def importance(self, model: Any, problem: Problem) -> ArrayLike:
        if self.getter not in ("auto", "permutation"):
            return _sizes(self._ask(model))
        if self.getter == "auto" and (own := _own_importance(model, problem.columns)) is not None:
            return own
        return permutation_importance(lambda values: self.predict(model, values), problem)

    def importance_name(self, model: Any, problem: Problem) -> str:
        if self.getter not in ("auto", "permutation"):
            return getter_name(self.getter)
        if self.getter == "permutation" or _own_importance(model, problem.columns) is None:
            return "how far the predictions move when it is shuffled between training rows"
        last = _last_step(getattr(model, "best_estimator_", model))
        if isinstance(last, RandomForestClassifier):
            return "its mean decrease in impurity"
        return getter_name("coef_" if hasattr(last, "coef_") else "feature_importances_")

    def _ask(self, model: Any) -> ArrayLike:
        if callable(self.getter):
            return self.getter(model)
        try:
            found: ArrayLike = attrgetter(self.getter)(model)
        except AttributeError as error:
            raise ValueError(f'importance="{self.getter}" cannot be read: {error}.') from None
        return found

    def _seeds(self, seed: int) -> dict[str, int]:
        return {name: seed for name in self.estimator.get_params() if name.endswith("random_state")}


class Forest(Estimator):
    name = "a random forest"

    def __init__(self, getter: Importance = "auto") -> None:
        super().__init__(RandomForestClassifier(TREES), getter)

    def likely_seconds(self, rows: int, columns: int) -> float:
        return float(TREES * (6e-4 + rows * columns**0.5 * 3e-7))


def _own_importance(model: Any, columns: int) -> Values | None:
    model = getattr(model, "best_estimator_", model)
    last = _last_step(model)
    found = getattr(last, "coef_", getattr(last, "feature_importances_", None))
    read = np.arange(columns) if last is model else _columns_read(model, columns)
    if found is None or read is None:
        return None
    return np.bincount(read, _sizes(found), columns).astype(np.float32)


def _columns_read(pipeline: Any, columns: int) -> Positions | None:
    """The column behind each input of the last step, or None if an earlier step mixes them."""
    places = {f"x{column}": column for column in range(columns)}
    try:
        names = pipeline[:-1].get_feature_names_out(list(places))
        return np.array([places[name] for name in names], np.intp)
    except AttributeError, KeyError:
        return None


def _last_step(model: Any) -> Any:
    return model[-1] if isinstance(model, Pipeline) else model


def _sizes(found: Any) -> Values:
    """As in `RFE`, a sign is ignored, and a row for each class is combined by squares."""
    found = found.toarray() if hasattr(found, "toarray") else found
    return np.asarray(np.linalg.norm(np.atleast_2d(found), axis=0), np.float32)
