"""Splitting the rows, and scaling each split by what its training rows alone say."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from precompute.far.dataset import Dataset, Positions, Values

VALIDATION_PARTS = 10  # one of these is for validation: 72 / 8 / 20 with five folds
MIN_VALIDATION_ROWS = 10
EXTREME = 10  # standard deviations; a held-out value far beyond the training rows' is cut to this


@dataclass(frozen=True, eq=False)
class Fold:
    """One split of a data set, and the scaling learnt from its training rows."""

    number: int
    data: Dataset
    train: Positions
    validation: Positions
    test: Positions
    depths: Values | None  # (row, 1): each sample's sequencing depth, if the values are counts
    centre: Values  # (feature,)
    scale: Values  # (feature,): 0 for a feature that is not used

    @property
    def usable(self) -> Positions:
        return np.flatnonzero(self.scale)

    def scaled(self, features: Positions | None = None) -> Values:
        """Every row's z-scores, with missing values at 0."""
        columns = slice(None) if features is None else features
        values = _logged(self.data.values[:, columns], self.depths) - self.centre[columns]
        values *= self.scale[columns]
        return np.ascontiguousarray(
            np.nan_to_num(values.clip(-EXTREME, EXTREME, out=values), False)
        )


def make_folds(data: Dataset, folds: int, seed: int, counts: bool, keep: int | None) -> list[Fold]:
    """Stratified folds whose test rows are disjoint, and cover every row."""
    for number, name in enumerate(data.classes):
        if (size := len(np.unique(data.groups[data.labels == number]))) < folds:
            raise ValueError(
                f'Class "{name}" has {size} independent samples or groups, too few for {folds} '
                "folds. Lower --folds, or leave it out with --drop-class."
            )
    made = []
    for number, (rest, test) in enumerate(_splits(data, np.arange(len(data.labels)), folds, seed)):
        parts = min(VALIDATION_PARTS, max(4, len(rest) // MIN_VALIDATION_ROWS))
        train, validation = _training_split(data, rest, parts, seed)
        depths = _depths(data.values, train) if counts else None
        seen = _logged(data.values[train], None if depths is None else depths[train])
        made.append(Fold(number, data, train, validation, test, depths, *_scaling(seen, keep)))
    return made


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


def _training_split(
    data: Dataset, rows: Positions, parts: int, seed: int
) -> tuple[Positions, Positions]:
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


def _logged(values: Values, depths: Values | None) -> Values:
    return values if depths is None else np.log2(values / depths + 1)


def _scaling(seen: Values, keep: int | None) -> tuple[Values, Values]:
    """A feature is not used if it is constant or mostly missing, or not among the `keep`."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # all-missing columns
        centre, spread = np.nanmean(seen, 0, np.float64), np.nanstd(seen, 0, np.float64)
        usable: NDArray[np.bool_] = np.nanmax(seen, 0) > np.nanmin(seen, 0)
    usable &= np.isnan(seen).mean(0) <= 0.5
    if keep:
        usable[np.argsort(-np.where(usable, spread, 0), kind="stable")[keep:]] = False
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=usable)
    return np.asarray(np.nan_to_num(centre), np.float32), scale.astype(np.float32)
