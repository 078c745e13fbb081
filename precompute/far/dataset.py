"""A table made ready for a study: numbers, classes, and a note of all that was done to it."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from precompute.far.names import count, find_name, listing

Values = NDArray[np.float32]  # (row, column); NaN where one is missing
Positions = NDArray[np.intp]

MAX_ROWS = 200_000
MAX_FEATURES = 100_000
MAX_CELLS = 250_000_000
MAX_CLASSES = 50
MIN_CLASS_ROWS = 5


@dataclass(frozen=True, eq=False)
class Dataset:
    """A numeric feature is one column of `values`. A categorical one is a 0/1 column a category."""

    source: str
    label: str
    values: Values
    features: list[str]
    patients: list[str]
    classes: list[str]  # the commonest first
    labels: Positions  # (row,)
    groups: Positions  # (row,): rows with one number stay on one side of every split
    notes: list[str]
    marked: tuple[int, ...] = ()
    categories: dict[str, list[str]] = field(default_factory=dict)  # of each categorical feature
    absent: tuple[str, ...] = ()  # features of the first cohort that this second one lacks

    @cached_property
    def feature_of(self) -> Positions:
        """(column,): each column's feature, in rising order."""
        widths = [len(self.categories.get(name, ())) or 1 for name in self.features]
        return np.repeat(np.arange(len(widths)), widths)

    @cached_property
    def first_columns(self) -> Positions:
        """(feature,): where each feature's columns start, as `np.add.reduceat` takes them."""
        return np.searchsorted(self.feature_of, np.arange(len(self.features)))

    @cached_property
    def is_indicator(self) -> NDArray[np.bool_]:
        """(column,): whether it stands for a category, and so is not a measurement."""
        return np.array([name in self.categories for name in self.features])[self.feature_of]

    def columns_of(self, features: Positions | Sequence[int]) -> Positions:
        """The columns of these features, in the order given."""
        features = np.asarray(features, np.intp)
        widths = np.bincount(self.feature_of)[features]
        shifts = self.first_columns[features] - (np.cumsum(widths) - widths)
        return np.asarray(np.repeat(shifts, widths) + np.arange(widths.sum()))

    def require(self, features: Iterable[int]) -> None:
        """Refuse to score a list on a second cohort that lacks some of it."""
        wanted = {self.features[feature] for feature in features}
        if lacking := [name for name in self.absent if name in wanted]:
            raise ValueError(
                f"{self.source} has no values for {listing(lacking)}, which the lists use. Add "
                "them to it, or give --shared-only to choose lists only from the features that "
                "both tables have. A signature must leave them out."
            )

    @cached_property
    def checksum(self) -> str:
        names = (self.features, self.classes, *self.categories.items())
        digest = hashlib.sha256(repr(names).encode())
        for array in self.values, self.labels, self.groups:
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()


def make_dataset(
    source: str,
    label: str,
    values: Values,
    features: Sequence[str],
    patients: Sequence[str],
    labels: Sequence[str | None],
    *,
    groups: Sequence[str | None] | None = None,
    drop_classes: Sequence[str] = (),
    notes: Sequence[str] = (),
    categories: Mapping[str, list[str]] | None = None,
    for_training: bool = True,
) -> Dataset:
    """Check a table's parts against each other, and leave out the rows that cannot be used.

    `values` has one column for each feature. A categorical one holds places in its `categories`.
    """
    check_size(source, *values.shape)
    notes = list(notes)
    if len(features) < 2 and for_training:
        raise ValueError(f"{source} has {count(len(features), 'feature')}; a study needs two.")
    if repeated := [name for name, times in Counter(features).items() if times > 1]:
        raise ValueError(f"{source} has more than one feature called {listing(repeated)}.")
    for row, feature in np.argwhere(np.isinf(values))[:1].tolist():
        raise ValueError(
            f'In {source}, "{features[feature]}" is infinite or too large for {patients[row]}. '
            "Correct it, or leave the cell empty."
        )

    present = sorted({text for text in labels if text})
    if not for_training:  # a second cohort need not have the classes that the first left out
        folded = {name.strip().casefold() for name in drop_classes}
        drop_classes = [name for name in present if name.casefold() in folded]
    drop_classes = [find_name("class", name, present, f'"{label}"') for name in drop_classes]
    kept = np.ones(len(values), bool)
    for reason, unusable in (
        (f'with no "{label}"', [text is None for text in labels]),
        (f"of class {listing(drop_classes)}", [text in drop_classes for text in labels]),
        ("with no values", np.isnan(values).all(1)),
    ):
        if dropped := int((kept & unusable).sum()):
            notes.append(f"Left out {count(dropped, 'row')} {reason}.")
            kept &= np.logical_not(unusable)
    rows: list[int] = np.flatnonzero(kept).tolist()
    values = np.ascontiguousarray(values if kept.all() else values[rows])
    patients = [patients[row] for row in rows]
    sizes = Counter(str(labels[row]) for row in rows)
    check_spellings(label, sizes, "class")
    if for_training:
        _check_classes(label, sizes)
    classes = sorted(sizes, key=lambda name: (-sizes[name], name))

    if missing := int(np.isnan(values).sum()):
        notes.append(f"Filled {count(missing, 'missing value')} with the training rows' means.")
    names = [groups[row] for row in rows] if groups is not None else _copies(values, notes)
    if None in names:
        raise ValueError(f"In {source}, {patients[names.index(None)]} has no group. Fill it in.")
    numbers: dict[str | None, int] = {}
    return Dataset(
        source=source,
        label=label,
        values=_with_indicators(source, values, features, categories or {}),
        features=list(features),
        patients=patients,
        classes=classes,
        labels=np.array([classes.index(str(labels[row])) for row in rows]),
        groups=np.array([numbers.setdefault(name, len(numbers)) for name in names]),
        notes=notes,
        categories=dict(categories or {}),
    )


def check_size(source: str, rows: int, features: int) -> None:
    if rows > MAX_ROWS or features > MAX_FEATURES or rows * features > MAX_CELLS:
        raise ValueError(
            f"{source} has {rows:,} samples and {features:,} features. The limits are "
            f"{MAX_ROWS:,} samples, {MAX_FEATURES:,} features and {MAX_CELLS:,} values."
        )


def check_spellings(column: str, names: Iterable[str], kind: str) -> None:
    spellings: dict[str, str] = {}
    for name in names:
        if (other := spellings.setdefault(name.casefold(), name)) != name:
            raise ValueError(
                f'"{column}" has both "{other}" and "{name}". Spell them alike if they are one '
                f"{kind}, or rename one if they are two."
            )


def _with_indicators(
    source: str, values: Values, features: Sequence[str], categories: Mapping[str, list[str]]
) -> Values:
    """Each categorical feature's column becomes a 0/1 column for each of its categories."""
    if not categories:
        return values
    widths = [len(categories.get(name, ())) or 1 for name in features]
    check_size(source, len(values), sum(widths))
    wide = np.repeat(values, widths, axis=1)
    for name, end, width in zip(features, np.cumsum(widths), widths, strict=True):
        if name in categories:
            codes = wide[:, end - width : end]
            codes[:] = np.where(np.isnan(codes), np.nan, codes == np.arange(width))
    return wide


def _check_classes(label: str, sizes: Counter[str]) -> None:
    if not 2 <= len(sizes) <= MAX_CLASSES:
        raise ValueError(
            f'"{label}" has {count(len(sizes), "distinct value")} ({listing(sizes, 3) or "none"}). '
            f"A label needs from 2 to {MAX_CLASSES} classes."
        )
    if small := [f'"{name}" ({size})' for name, size in sizes.items() if size < MIN_CLASS_ROWS]:
        raise ValueError(
            f'Too few rows to split in "{label}": {listing(small)}. A class needs '
            f"{MIN_CLASS_ROWS}. Correct a misspelling, or leave a class out with --drop-class."
        )


def _copies(values: Values, notes: list[str]) -> list[str | None]:
    """A group for each distinct row, so that no copy of a test row is trained on."""
    names: list[str | None] = [hashlib.sha256(row.data).hexdigest() for row in values]
    copies = len(names) - len(set(names))
    # With a few discrete features, equal rows are different patients, and there are many.
    if copies and not np.array_equal(values, values.round(), equal_nan=True):
        notes.append(f"Kept {count(copies, 'repeated row')} in the same split as the original.")
        return names
    return [str(row) for row in range(len(values))]
