"""What a learner is given: scaled rows to train on, and rows on which to choose its settings."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float32]
Positions = NDArray[np.intp]


class Rows(NamedTuple):
    values: Values  # (row, column): z-scores, none of them missing
    labels: Positions  # (row,): class numbers, from 0


@dataclass(frozen=True, eq=False)
class Problem:
    """A numeric feature is one column. A categorical feature is one column for each category."""

    train: Rows
    validation: Rows
    classes: int
    feature_of: Positions  # (column,): the number of the feature that each column belongs to
    features: int  # how many the table has, including any that have no column here

    @property
    def columns(self) -> int:
        return len(self.feature_of)

    def with_columns(self, kept: NDArray[np.bool_]) -> Self:
        if kept.all():
            return self
        train, validation = (
            Rows(rows.values.compress(kept, 1), rows.labels)
            for rows in (self.train, self.validation)
        )
        return replace(self, train=train, validation=validation, feature_of=self.feature_of[kept])

    def by_feature(self, by_column: NDArray[np.floating]) -> NDArray[np.floating]:
        """The sum over each feature's columns."""
        return np.asarray(np.bincount(self.feature_of, by_column, self.features), float)

    def targets(self) -> Values:
        """(class, training row): 1 at each row's own class, and 0 elsewhere."""
        return np.equal.outer(np.arange(self.classes), self.train.labels).astype(np.float32)

    def association(self) -> Values:
        """(column,): how strongly each column alone goes with the label, on the training rows."""
        targets = self.targets()
        covariances = (targets - targets.mean(1, keepdims=True)) @ self.train.values
        return np.asarray(np.linalg.norm(covariances, axis=0) / len(self.train.labels))
