"""From sheets to a data set, with samples in rows or in columns and labels here or elsewhere."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from precompute.far.dataset import Dataset, Values, check_size, make_dataset
from precompute.far.names import count, listing
from precompute.far.tables.cells import settle_marks, texts
from precompute.far.tables.columns import (
    Choice,
    Column,
    Kind,
    Texts,
    is_row_numbers,
    kind_of,
    words,
)
from precompute.far.tables.features import (
    account,
    asked_for,
    check_independent,
    choose_columns,
)
from precompute.far.tables.files import read_sheet
from precompute.far.tables.join import HEADER, UNNAMED, find_join, repeated, unmatched
from precompute.far.tables.sheet import Sheet

# Rows of sums that a spreadsheet, HTSeq and STAR put among the genes.
SUMS = re.compile(
    r"(grand )?totals?|(n )?(no feature|ambiguous|unmapped|multimapping)"
    r"|too low a qual|not aligned|alignment not unique"
)
NAMING = re.compile(r"(.+ )?(gene|geneid|symbol|probe|probeset|feature|transcript|name|id)( .+)?")


@dataclass(frozen=True)
class Annotations:
    """What is known of each sample, apart from its features."""

    label: str
    labels: Texts
    groups: Texts | None = None
    ids: Texts | None = None
    columns: list[str] = field(default_factory=list)  # those that these were read from
    notes: list[str] = field(default_factory=list)


def read_table(path: Path, choice: Choice) -> Dataset:
    if not choice.labels_file:
        return labelled(read_sheet(path, choice.label), choice)
    labels = read_sheet(choice.labels_file, choice.label)
    return joined(read_sheet(path), labels, choice)


def labelled(sheet: Sheet, choice: Choice) -> Dataset:
    """Samples in rows, with the label in one of the columns."""
    return samples_in_rows(sheet, annotations(sheet, choice), choice)


def annotations(sheet: Sheet, choice: Choice) -> Annotations:
    places = [sheet.find(name) for name in (choice.label, choice.group) if name is not None]
    if len(set(places)) < len(places):
        raise ValueError("--group names the label. Name the column that says whose row each is.")
    labels, *groups = (texts(sheet.columns[place]) for place in places)
    names = [sheet.names[place] for place in places]
    return Annotations(names[0], labels, groups[0] if groups else None, columns=names)


def joined(sheet: Sheet, labels: Sheet, choice: Choice) -> Dataset:
    """A table whose sample IDs, in its header or in a column, are also a column of `labels`."""
    known = annotations(labels, choice)
    join = find_join(sheet, labels, known.label)
    check_independent(labels, sorted({row for row in join.rows if row is not None}), choice)
    if not choice.group and (twice := repeated(join)):
        raise ValueError(
            f"{sheet.source} has sample {listing(twice)} more than once. Remove the "
            "repeats, or keep them together with --group."
        )
    is_sample = [row is not None for row in join.rows]
    naming = _naming_column(sheet, is_sample) if join.place == HEADER else None
    rows = [row for row in join.rows if row is not None or not naming]

    def carried(cells: Texts) -> Texts:
        return [None if row is None else cells[row] for row in rows]

    notes = [*labels.notes, *unmatched(sheet, labels, join, [naming.name] if naming else [])]
    if unused := [name for name in labels.names if name not in (*known.columns, join.key)]:
        notes.append(f"Not used from {labels.source}: {listing(unused)}.")
    groups = carried(known.groups) if known.groups else None
    known = replace(known, labels=carried(known.labels), groups=groups, notes=notes)
    if naming:
        samples = [column for at, column in enumerate(_columns(sheet)) if is_sample[at]]
        return _samples_in_columns(sheet, naming, samples, known, choice, labels)
    columns = [*known.columns, sheet.names[join.place]]
    return samples_in_rows(sheet, replace(known, ids=join.ids, columns=columns), choice)


def samples_in_rows(sheet: Sheet, known: Annotations, choice: Choice) -> Dataset:
    if not (choice.features or choice.exclude or choice.first):  # before any cell is read
        check_size(sheet.source, len(known.labels), len(sheet.names) - len(known.columns) - 1)
    kinds = {
        column: kind_of(column, place == 0, known.labels)
        for place, column in enumerate(_columns(sheet))
        if column.name not in known.columns
    }
    check_independent(sheet, [row for row, label in enumerate(known.labels) if label], choice)
    chosen, notes = choose_columns(sheet.source, kinds, known.columns, choice)
    ids = [column.texts for column in kinds if kinds[column] is Kind.ID and column not in chosen]
    cells = known.ids or min(ids, key=is_row_numbers, default=[None] * len(known.labels))
    patients = [cell or f"row {row + 1}" for row, cell in enumerate(cells)]

    numeric = [column for column in chosen if chosen[column] is Kind.NUMBER]
    read = dict(zip(numeric, _numbers(sheet.source, numeric, patients), strict=True))
    categories: dict[str, list[str]] = {}
    for column in chosen:
        if column not in read:
            names, read[column] = column.coded()
            categories |= {column.name: names} if names else {}
    values = np.array([read[column] for column in chosen], np.float32).reshape(-1, len(patients)).T
    # A row with neither a label nor a value is a gap in the sheet, and not worth a note.
    rows = np.flatnonzero(~np.isnan(values).all(1) | np.array([bool(x) for x in known.labels]))
    return make_dataset(
        sheet.source,
        known.label,
        values if len(rows) == len(values) else values[rows],
        [column.name for column in chosen],
        [patients[row] for row in rows],
        [known.labels[row] for row in rows],
        groups=known.groups and [known.groups[row] for row in rows],
        drop_classes=choice.drop_classes,
        notes=[*notes, *sheet.notes, *known.notes],
        categories=categories,
        for_training=not choice.first,
    )


def _samples_in_columns(
    sheet: Sheet,
    naming: Column,
    samples: list[Column],
    known: Annotations,
    choice: Choice,
    labels: Sheet,
) -> Dataset:
    rows: dict[str, list[int]] = {}
    for row, name in enumerate(naming.texts):
        rows.setdefault(name or "", []).append(row)
    unnamed = rows.pop("", [])
    sums = [name for name in rows if name.startswith("__") or SUMS.fullmatch(words(name))]
    names = [name for name in rows if name not in sums]
    wanted = asked_for(sheet.source, names, [*sums, *sheet.names, *labels.names], choice)
    features = [name for name in names if name in wanted]
    notes = account(features, [name for name in names if name not in wanted], choice)
    notes.append(f'The features are named by "{naming.name}".')
    check_size(sheet.source, len(samples), len(features))

    row_names = [name or "a row with no name" for name in naming.texts]
    values = np.array(_numbers(sheet.source, samples, row_names), np.float32)
    patients = [column.name for column in samples]
    samples.clear()  # each holds a second copy of its numbers
    merged = values[:, [rows[name][0] for name in features]]
    twice = [at for at, name in enumerate(features) if len(rows[name]) > 1]
    for at in twice:
        merged[:, at] = np.ma.masked_invalid(values[:, rows[features[at]]]).mean(1).filled(np.nan)
    if twice:
        notes.append(
            f"Averaged the rows of a repeated name: {listing(features[at] for at in twice)}."
        )
    if sums:
        notes.append(f"Left out as sums, which are not features: {listing(sums)}.")
    if nameless := int((~np.isnan(values[:, unnamed])).any(0).sum()):
        notes.append(f'Left out {count(nameless, "row")} with no "{naming.name}".')
    return make_dataset(
        sheet.source,
        known.label,
        merged,
        features,
        patients,
        known.labels,
        groups=known.groups,
        drop_classes=choice.drop_classes,
        notes=[*notes, *sheet.notes, *known.notes],
        for_training=not choice.first,
    )


def _naming_column(sheet: Sheet, is_sample: Sequence[bool]) -> Column:
    """The column that tells the rows apart: symbols if there are any, or else numeric IDs."""
    spare = [column for at, column in enumerate(_columns(sheet)) if not is_sample[at]]
    if not spare:
        raise ValueError(f"{sheet.source} has no column of feature names.")

    def could_name(column: Column) -> bool:
        filled = [cell for cell in column.texts if cell]
        is_named = NAMING.fullmatch(column.words) is not None
        counts_rows = UNNAMED.fullmatch(column.words) and is_row_numbers(filled)
        is_id = column.read.is_whole and (is_named or column is spare[0]) and not counts_rows
        # A gene has a few probes at most, where a chromosome or a strand has many rows.
        repeats = 5 if is_named else 1.5
        return (column.read.is_text or is_id) and len(filled) <= repeats * len(set(filled)) > 0

    def preference(column: Column) -> tuple[bool, bool]:
        is_named = NAMING.fullmatch(column.words) is not None
        return is_named or column is spare[0], column.read.is_text

    if candidates := [column for column in spare[:20] if could_name(column)]:
        return max(candidates, key=preference)
    raise ValueError(
        f"No column of {sheet.source} tells its rows apart: tried "
        f"{listing(column.name for column in spare)}. Put the features' names in the first column."
    )


def _columns(sheet: Sheet) -> list[Column]:
    return [Column(*column) for column in zip(sheet.names, sheet.columns, strict=True)]


def _numbers(source: str, columns: list[Column], row_names: list[str]) -> list[Values]:
    """Each column's values. Text among them is refused."""
    for column in columns:
        for row in column.read.text_rows[:1]:
            raise ValueError(
                f'In {source}, "{column.name}" has the text '
                f'"{column.cells[row].as_py()!s:.40}" for {row_names[row]}, among numbers. '
                "Correct it, empty the cell if the value is missing, or --exclude the feature."
            )
    return settle_marks(source, [c.name for c in columns], [c.read for c in columns])
