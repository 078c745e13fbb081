"""From sheets to a data set, with samples in rows or in columns and labels here or elsewhere."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from precompute.far.dataset import Dataset, Values, make_dataset
from precompute.far.names import count, listing
from precompute.far.tables.cells import Numbers, check_marks, numbers, texts
from precompute.far.tables.columns import Choice, check_independent, choose_features, id_columns
from precompute.far.tables.sheet import Sheet, read_sheet

Texts = list[str | None]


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
    labels = read_sheet(choice.labels_file) if choice.labels_file else None
    sheet = read_sheet(path)
    return joined(sheet, labels, choice) if labels else labelled(sheet, choice)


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
    keys = [texts(c) for n, c in zip(labels.names, labels.columns, strict=True) if n != known.label]
    # Parquet from pandas keeps its index in the last column.
    sides: list[Texts] = [list(sheet.names), *map(texts, sheet.columns[:3] + sheet.columns[-1:])]
    pairs = [(side, key) for side in sides for key in keys]
    if not pairs:
        raise ValueError(f"{labels.source} needs a column of sample IDs beside the label.")
    ids, key = max(pairs, key=lambda pair: _shared(*pair))
    if not _shared(ids, key):
        raise ValueError(
            f"No sample ID of {labels.source} ({listing(filter(None, keys[0]), 2)}) is in the "
            f"header of {sheet.source} ({listing(sheet.names, 3)}) or in its first columns."
        )
    in_header = ids is sides[0]
    spelling = {name.casefold(): name for name in ids if name} | {
        name: name for name in ids if name
    }
    key = [name and spelling.get(name, spelling.get(name.casefold(), name)) for name in key]
    rows = _rows_by_id(labels.source, key, known)
    matched = [rows.get(name) for name in ids]
    check_independent(labels, sorted({row for row in matched if row is not None}), choice)
    if not choice.group and (twice := [i for i, n in Counter(ids).items() if n > 1 and i in rows]):
        raise ValueError(
            f"{sheet.source} has sample {listing(map(str, twice))} more than once. Remove the "
            "repeats, or keep them together with --group."
        )
    notes = []
    if absent := sorted(map(str, set(rows) - set(ids))):
        notes.append(
            f"{count(len(absent), 'sample')} in {labels.source} but not in {sheet.source}: "
            f"{listing(absent)}."
        )
    if unknown := [name for name in ids[in_header:] if name and name not in rows]:
        notes.append(
            f"Left out {count(len(unknown), 'column' if in_header else 'row')} with no match in "
            f"{labels.source}: {listing(unknown)}."
        )

    def carried(cells: Texts) -> Texts:
        return [None if row is None else cells[row] for row in matched]

    groups = carried(known.groups) if known.groups else None
    known = replace(known, labels=carried(known.labels), groups=groups, ids=ids, notes=notes)
    if in_header:
        return _samples_in_columns(
            sheet, [row is not None for row in matched], known, choice, labels
        )
    return samples_in_rows(sheet, known, choice)


def samples_in_rows(sheet: Sheet, known: Annotations, choice: Choice) -> Dataset:
    read = [numbers(column) for column in sheet.columns]
    places = [place for place, name in enumerate(sheet.names) if name not in known.columns]
    ids = id_columns(sheet, read, places)
    if known.ids:
        ids += [
            at
            for at in {0, 1, 2, len(read) - 1} & set(places) - set(ids)
            if texts(sheet.columns[at]) == known.ids
        ]
    places = [place for place in places if place not in ids]
    check_independent(sheet, [row for row, label in enumerate(known.labels) if label], choice)
    names, id_names = ([sheet.names[place] for place in part] for part in (places, ids))
    chosen, notes = choose_features(
        sheet.source, names, [*id_names, *known.columns], choice, [read[at] for at in places]
    )
    if ids:
        notes.append(f"Left out as {'IDs' if len(ids) > 1 else 'an ID'}: {listing(id_names)}.")

    cells = known.ids or (texts(sheet.columns[ids[0]]) if ids else [None] * len(known.labels))
    patients = [cell or f"row {row + 1}" for row, cell in enumerate(cells)]
    places = [places[at] for at in chosen]
    values = _matrix(sheet, places, [read[place] for place in places], patients)
    # A row with neither a label nor a value is a gap in the sheet, and not worth a note.
    rows = np.flatnonzero(~np.isnan(values).all(0) | np.array([bool(x) for x in known.labels]))
    return _dataset(
        sheet, values.T, [names[at] for at in chosen], patients, rows, known, choice, notes
    )


def _samples_in_columns(
    sheet: Sheet, is_sample: list[bool], known: Annotations, choice: Choice, labels: Sheet
) -> Dataset:
    """Features in rows, named by the first column of text that is not a sample."""
    spare = [place for place, sample in enumerate(is_sample) if not sample]
    if not spare:
        raise ValueError(f"{sheet.source} has no column of feature names.")
    naming = next((place for place in spare if numbers(sheet.columns[place]).is_text), spare[0])
    rows: dict[str, list[int]] = {}
    for row, name in enumerate(row_names := texts(sheet.columns[naming])):
        rows.setdefault(name or "", []).append(row)
    places = np.flatnonzero(is_sample).tolist()
    read = [numbers(sheet.columns[place]) for place in places]
    values = _matrix(sheet, places, read, [name or "a row with no name" for name in row_names])
    del read

    nameless = int((~np.isnan(values[:, rows.pop("", [])])).any(0).sum())
    names = list(rows)
    chosen, notes = choose_features(sheet.source, names, labels.names, choice)
    features = [names[at] for at in chosen]
    merged = values[:, [rows[name][0] for name in features]]
    repeated = [at for at, name in enumerate(features) if len(rows[name]) > 1]
    for at in repeated:
        merged[:, at] = np.ma.masked_invalid(values[:, rows[features[at]]]).mean(1).filled(np.nan)
    if repeated:
        notes.append(
            f"Averaged the rows of a repeated name: {listing(features[at] for at in repeated)}."
        )
    if nameless:
        notes.append(f'Left out {count(nameless, "row")} with no "{sheet.names[naming]}".')

    def of_samples(cells: Texts) -> Texts:
        return [cells[place] for place in places]

    known = replace(
        known, labels=of_samples(known.labels), groups=known.groups and of_samples(known.groups)
    )
    patients = [sheet.names[place] for place in places]
    return _dataset(sheet, merged, features, patients, np.arange(len(places)), known, choice, notes)


def _dataset(
    sheet: Sheet,
    values: Values,
    features: list[str],
    patients: list[str],
    rows: Sequence[int] | np.ndarray,
    known: Annotations,
    choice: Choice,
    notes: list[str],
) -> Dataset:
    return make_dataset(
        sheet.source,
        known.label,
        values if len(rows) == len(values) else values[rows],
        features,
        [patients[row] for row in rows],
        [known.labels[row] for row in rows],
        groups=known.groups and [known.groups[row] for row in rows],
        drop_classes=choice.drop_classes,
        notes=[*notes, *known.notes],
    )


def _matrix(sheet: Sheet, places: list[int], read: list[Numbers], row_names: list[str]) -> Values:
    """The columns at `places`, as (column, row). Text among their numbers is refused."""
    for place, column in zip(places, read, strict=True):
        for row in column.text_rows[:1]:
            raise ValueError(
                f'In {sheet.source}, "{sheet.names[place]}" has the text '
                f'"{sheet.columns[place][row].as_py()!s:.40}" for {row_names[row]}, among numbers. '
                "Correct it, empty the cell if the value is missing, or --exclude the feature."
            )
    check_marks(sheet.source, read, [sheet.columns[place] for place in places])
    return np.array([column.values for column in read], np.float32).reshape(-1, len(row_names))


def _shared(ids: Texts, key: Texts) -> int:
    return len({i.casefold() for i in ids if i} & {k.casefold() for k in key if k})


def _rows_by_id(source: str, key: Texts, known: Annotations) -> dict[str | None, int]:
    rows: dict[str | None, int] = {}
    for row, name in enumerate(key):
        if name and known.labels[rows.setdefault(name, row)] != known.labels[row]:
            raise ValueError(f'{source} gives sample {name} more than one "{known.label}".')
    return rows
