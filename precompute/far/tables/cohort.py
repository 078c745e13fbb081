"""A second cohort, on which a study's lists are tested, laid out as the first one is."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from precompute.far.dataset import Dataset, Values
from precompute.far.names import count, listing
from precompute.far.tables.columns import Choice
from precompute.far.tables.files import read_sheet
from precompute.far.tables.frames import Names, frame_dataset
from precompute.far.tables.layouts import joined, labelled


def read_cohort(path: Path, first: Dataset, choice: Choice) -> Dataset:
    """Its labels are in a column of its own, or else in the choice's file of labels."""
    sheet = read_sheet(path, None if choice.labels_file else choice.label)
    has_label = choice.label.casefold() in map(str.casefold, sheet.names)
    labels = read_sheet(choice.labels_file) if choice.labels_file and not has_label else None
    names = map(str.casefold, (labels or sheet).names)
    group = choice.group if choice.group and choice.group.casefold() in names else None
    choice = replace(choice, group=group, first=first)
    return _like(first, joined(sheet, labels, choice) if labels else labelled(sheet, choice))


def frame_cohort(
    X: Any, y: Any, first: Dataset, *, group: Any = None, drop_classes: Names = ()
) -> Dataset:
    return _like(first, frame_dataset(X, y, group=group, drop_classes=drop_classes, first=first))


def only_shared(first: Dataset, second: Dataset) -> tuple[Dataset, Dataset]:
    """Both cohorts, without the features that the second lacks."""
    if not (absent := set(second.absent)):
        return first, second
    kept = [at for at, name in enumerate(first.features) if name not in absent]
    note = f"Left out the {count(len(absent), 'feature')} that {second.source} lacks, as asked."

    def cut(data: Dataset, notes: list[str]) -> Dataset:
        return replace(
            data,
            values=data.values.take(first.columns_of(kept), 1),
            features=[first.features[at] for at in kept],
            categories={name: c for name, c in first.categories.items() if name not in absent},
            absent=(),
            notes=notes,
        )

    return cut(first, [*first.notes, note]), cut(second, second.notes)


def _like(first: Dataset, second: Dataset) -> Dataset:
    """`second`, with the first cohort's features, categories and classes in the first's order."""
    if not second.features or not len(second.labels):
        raise ValueError(
            f"{second.source} has no labelled rows with any feature of {first.source}, such as "
            f"{listing(first.features, 3)}."
        )
    classes = _places(second.classes, first.classes)
    if unknown := [name for name, at in zip(second.classes, classes, strict=True) if at is None]:
        raise ValueError(
            f"{second.source} has the class {listing(unknown)}, but {first.source} has only "
            f"{listing(first.classes)}. Spell them alike, or leave it out of {second.source}."
        )

    values = np.full((len(second.labels), len(first.feature_of)), np.nan, np.float32)
    notes = [f"{second.source}: {note}" for note in second.notes]
    for feature, theirs in enumerate(_places(first.features, second.features)):
        if theirs is None:
            continue
        name, start = first.features[feature], second.first_columns[theirs]
        if name not in first.categories:
            values[:, first.first_columns[feature]] = second.values[:, start]
        elif seen := second.categories.get(second.features[theirs]):
            indicators = second.values[:, start : start + len(seen)]
            values[:, first.columns_of([feature])] = _recoded(name, first, seen, indicators, notes)

    empty = np.asarray(np.isnan(values[:, first.first_columns]).all(0))
    unused = np.isnan(first.values[:, first.first_columns]).all(0)
    absent = tuple(first.features[feature] for feature in np.flatnonzero(empty & ~unused))
    if absent:
        notes.append(f"{second.source} lacks {count(len(absent), 'feature')}: {listing(absent)}.")
    _check_new(first, second, values, ~empty[first.feature_of])
    return replace(
        second,
        values=values,
        features=first.features,
        categories=first.categories,
        classes=first.classes,
        labels=np.array(classes)[second.labels],
        marked=first.marked,
        absent=absent,
        notes=notes,
    )


def _recoded(
    name: str, first: Dataset, seen: list[str], indicators: Values, notes: list[str]
) -> Values:
    """A category that the first cohort never had counts as missing."""
    known = first.categories[name]
    places = _places(seen, known)
    if new := [category for category, at in zip(seen, places, strict=True) if at is None]:
        if len(new) == len(seen):
            raise ValueError(
                f'"{name}" is {listing(known)} in {first.source}, but {listing(seen)} in the '
                "second cohort. Spell them alike."
            )
        notes.append(f'Counted as missing, since they are new to "{name}": {listing(new)}.')
    recoded = np.full((len(indicators), len(known)), np.nan, np.float32)
    for column, place in enumerate(places):
        if place is not None:
            recoded[indicators[:, column] == 1] = np.arange(len(known)) == place
    return recoded


def _places(names: list[str], among: list[str]) -> list[int | None]:
    """Where each name is, as it is spelt or else in another letter case."""
    exact = {name: place for place, name in enumerate(among)}
    taken = set(names)
    folded = {name.casefold(): place for name, place in exact.items() if name not in taken}
    return [exact.get(name, folded.get(name.casefold())) for name in names]


def _check_new(first: Dataset, second: Dataset, values: Values, shared: np.ndarray) -> None:
    """A sample that was trained on is no test."""
    ours, theirs = first.values[:, shared], values[:, shared]
    # With a few discrete features, equal rows are different samples.
    if (np.nan_to_num(theirs) % 1 > 0).any(0).sum() < 5:
        return
    trained = {row.tobytes() for row in ours}
    if copies := [second.patients[at] for at, row in enumerate(theirs) if row.tobytes() in trained]:
        raise ValueError(
            f"{second.source} repeats {count(len(copies), 'sample')} of {first.source}: "
            f"{listing(copies)}. A test needs new samples, so remove them from one of the two."
        )
