"""Short signatures from a learner that cannot count its own features."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from precompute.far.learners.fitted import Fitted, column_importance
from precompute.far.learners.problem import Problem, Values
from precompute.far.learners.protocol import Learner, importance_name, likely_seconds, traits

Shortlisted = tuple[NDArray[np.bool_], Any]  # the columns read, and the model of them


@dataclass(frozen=True)
class Shortlist:
    """Fits `learner` on every feature, and then again on its top `size` alone."""

    learner: Learner
    size: int

    @property
    def name(self) -> str:
        return traits(self.learner).name

    @property
    def deterministic(self) -> bool:
        return traits(self.learner).deterministic

    def fit(self, problem: Problem, seed: int) -> Shortlisted:
        read = np.ones(problem.columns, bool)
        if len(np.unique(problem.feature_of)) > self.size:
            whole = Fitted(self.learner, self.learner.fit(problem, seed), problem, read)
            read = np.isin(problem.feature_of, whole.top(self.size))
        return read, self.learner.fit(problem.with_columns(read), seed)

    def predict(self, model: Shortlisted, values: Values) -> ArrayLike:
        return self.learner.predict(model[1], values.compress(model[0], 1))

    def importance(self, model: Shortlisted, problem: Problem) -> Values:
        read, importance = model[0], np.zeros(problem.columns, np.float32)
        own = column_importance(self.learner, model[1], problem.with_columns(read))
        # A feature that is read is on the list, even if the refit gave it no weight.
        importance[read] = own.clip(np.finfo(np.float32).tiny)
        return importance

    def importance_name(self, model: Shortlisted, problem: Problem) -> str:
        return importance_name(self.learner, model[1], problem.with_columns(model[0]))

    def likely_seconds(self, rows: int, columns: int) -> float:
        return sum(likely_seconds(self.learner, rows, width) for width in (columns, self.size))
