"""Splitting the rows, and scaling each split by what its training rows alone say."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
lazy from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from precompute.far.dataset import Dataset, Positions, Values

VALIDATION_PARTS = 10  # one of these is for validation: 72 / 8 / 20 with five folds
MIN_VALIDATION_ROWS = 10
EXTREME = 10  # standard deviations; a held-out value far beyond the training rows' is cut to this


@dataclass(frozen=True, eq=False)
class Fold:
    """One split of a data set, and the scaling learnt from its training rows."""

    number: int  # among all the study's splits
    data: Dataset
    train: Positions
    validation: Positions  # among the training rows too, if the model has no use for them
    test: Positions
    depths: Values | None  # (row, 1): each sample's sequencing depth, if the values are counts
    centre: Values  # (column,)
    scale: Values  # (column,): 0 for a column that is not used

    @property
    def columns(self) -> Positions:
        return np.flatnonzero(self.scale)

    @property
    def usable(self) -> Positions:
        """The features that have a column in use."""
        return np.flatnonzero(np.bincount(self.data.feature_of[self.columns]))

    @property
    def holds_out_validation(self) -> bool:
        return self.validation[0] not in self.train

    def scaled(self, columns: Positions | None = None) -> Values:
        """Every row's z-scores, with missing values at 0. By default, for the columns in use."""
        columns = self.columns if columns is None else columns
        values = self.data.values.take(columns, 1)
        values = _logged(values, self.depths, self.data.is_indicator[columns])
        values -= self.centre[columns]
        values *= self.scale[columns]
        values[np.isnan(values)] = 0
        return values.clip(-EXTREME, EXTREME, out=values)


@dataclass(frozen=True, eq=False)
class Splitter:
    data: Dataset
    seed: int
    counts: bool = False
    keep: int | None = None  # use only this many features: those that vary most, and the `spared`
    spared: Sequence[int] = ()
    needs_validation: bool = True

    def folds(self, folds: int, repeats: int = 1) -> list[Fold]:
        """Stratified folds. In each repeat their test rows are disjoint, and cover every row."""
        data, made = self.data, list[Fold]()
        for number, name in enumerate(data.classes):
            if (size := len(np.unique(data.groups[data.labels == number]))) < folds:
                raise ValueError(
                    f'Class "{name}" has {size} independent samples or groups, too few for {folds} '
                    "folds. Lower --folds, or leave it out with --drop-class."
                )
        later = np.random.SeedSequence(self.seed).generate_state(repeats - 1).tolist()
        for seed in self.seed, *later:
            for rest, test in _splits(data, np.arange(len(data.labels)), folds, seed):
                train, validation = _training_split(data, rest, seed)
                train = train if self.needs_validation else rest
                made.append(self._scaled(len(made), data, train, validation, test))
        return made

    def final(self, number: int, cohort: Dataset | None) -> Fold:
        """The split that trains on every row. It is tested on a second cohort, if there is one."""
        data, rows = self.data, np.arange(len(self.data.labels))
        validation = _training_split(data, rows, self.seed)[1]
        if cohort is None:
            return self._scaled(number, data, rows, validation, rows)
        both = replace(
            data,
            values=np.vstack([data.values, cohort.values]),
            labels=np.append(data.labels, cohort.labels),
            groups=np.append(data.groups, cohort.groups + len(rows)),
            patients=data.patients + cohort.patients,
        )
        return self._scaled(number, both, rows, validation, np.arange(len(rows), len(both.labels)))

    def _scaled(
        self, number: int, data: Dataset, train: Positions, validation: Positions, test: Positions
    ) -> Fold:
        """A column is not used if it is constant or mostly missing, or is cut by `keep`."""
        depths = _depths(data.values[:, ~data.is_indicator], train) if self.counts else None
        seen = _logged(
            data.values[train], None if depths is None else depths[train], data.is_indicator
        )
        centre, spread, usable = _moments(seen)
        if self.keep:
            # A category's spread is in no unit, so it cannot be ranked against a measurement's.
            spared = data.is_indicator | np.isin(data.feature_of, self.spared)
            ranked = np.argsort(-np.where(usable & ~data.is_indicator, spread, 0), kind="stable")
            usable[ranked[self.keep :]] &= spared[ranked[self.keep :]]
        scale = np.divide(1, spread, out=np.zeros_like(spread), where=usable)
        scaling = centre.astype(np.float32), scale.astype(np.float32)
        return Fold(number, data, train, validation, test, depths, *scaling)


def look_like_counts(values: Values) -> bool:
    """Whether the values are whole and range widely, or are as skewed as TPM are."""
    if values.shape[1] < 10 or np.nanmin(values) < 0 or (most := np.nanmax(values)) < 100:
        return False
    if np.array_equal(values, values.round(), equal_nan=True):
        return True
    # Measurements in mixed units are skewed too, but they do not come in thousands.
    return values.shape[1] >= 1_000 and bool(most > 100 * np.nanmedian(values))


def _splits(
    data: Dataset, rows: Positions, parts: int, seed: int
) -> list[tuple[Positions, Positions]]:
    labels, groups = data.labels[rows], data.groups[rows]
    alone = len(np.unique(groups)) == len(rows)
    most = np.bincount(labels).max() if alone else len(np.unique(groups))
    splitter = (StratifiedKFold if alone else StratifiedGroupKFold)(
        min(parts, most, np.bincount(labels).max()), shuffle=True, random_state=seed
    )
    # It warns when a class has fewer rows than parts, which only keeps it out of validation.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        splits = list(splitter.split(rows, labels, None if alone else groups))
    return [(rows[kept], rows[held]) for kept, held in splits]


def _training_split(data: Dataset, rows: Positions, seed: int) -> tuple[Positions, Positions]:
    parts = min(VALIDATION_PARTS, max(4, len(rows) // MIN_VALIDATION_ROWS))
    if len(np.unique(data.groups[rows])) > 1:
        for train, validation in _splits(data, rows, parts, seed):
            if len(validation) and len(np.unique(data.labels[train])) == len(data.classes):
                return train, validation
    raise ValueError("There are too few groups to train on every class. Choose smaller groups.")


def _depths(counts: Values, train: Positions) -> Values:
    """Median-of-ratios size factors (Anders and Huber 2010), against the training rows.

    Dividing by a row's total would copy a strong gene's signal into every other gene, where a
    model could still read it after that gene was banned.
    """
    if np.nanmin(counts) < 0:
        raise ValueError("The table has negative values, so it cannot hold raw counts.")
    logs = np.log(counts, out=np.full_like(counts, np.nan), where=counts > 0)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # all-zero rows
        logs -= np.nanmean(logs[train], 0)
        return np.asarray(np.exp(np.nan_to_num(np.nanmedian(logs, 1, keepdims=True))))


def _logged(values: Values, depths: Values | None, is_indicator: NDArray[np.bool_]) -> Values:
    return (
        values if depths is None else np.where(is_indicator, values, np.log2(values / depths + 1))
    )


def _moments(seen: Values) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.bool_]]:
    """Each column's mean and standard deviation, and whether it varies and is mostly present."""
    present = ~np.isnan(seen)
    rows = present.sum(0).clip(1)
    centre = np.where(present, seen, 0).sum(0, dtype=float) / rows
    deviations = np.where(present, seen - centre, 0)
    spread = np.sqrt(np.einsum("rc,rc->c", deviations, deviations) / rows)
    varies = np.fmax.reduce(seen) > np.fmin.reduce(seen)
    return centre, spread, varies & (2 * rows >= len(seen))
