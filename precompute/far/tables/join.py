"""Matching a table's samples to the rows of a file of labels."""

import re
from collections import Counter
from dataclasses import dataclass

from precompute.far.names import count, listing
from precompute.far.tables.cells import text, texts
from precompute.far.tables.columns import ID_NAME, Texts, is_row_numbers, words
from precompute.far.tables.sheet import Sheet

HEADER = -1
UNNAMED = re.compile(r"unnamed \d+|index( level \d+)?|level 0|row( names?| number)?|x( 1)?|1|v1")


@dataclass(frozen=True)
class Join:
    place: int  # of the table's column of IDs, or HEADER
    ids: Texts  # those in the table
    key: str  # the labels' column of IDs
    keys: Texts
    rows: list[int | None]  # for each of `ids`, its row among the labels

    @property
    def matches(self) -> int:
        return len(set(self.rows) - {None})


def find_join(sheet: Sheet, labels: Sheet, label: str) -> Join:
    """The IDs that match the most samples. Another pair that does nearly as well must agree."""
    keys = {
        name: texts(column)
        for name, column in zip(labels.names, labels.columns, strict=True)
        if name != label
    }
    if not keys:
        raise ValueError(f"{labels.source} needs a column of sample IDs beside the label.")
    last = len(sheet.names) - 1  # where Parquet from pandas keeps its index
    sides = {HEADER: [text(name) for name in sheet.names]} | {
        place: texts(sheet.columns[place])
        for place, name in enumerate(sheet.names)
        if place < 3 or place == last or name in keys or ID_NAME.fullmatch(words(name))
    }
    joins = [_join(*side, *key) for side in sides.items() for key in keys.items()]
    joins = [join for join in joins if join.matches > 1]
    # Any two files have the row numbers that pandas and R write in common.
    real = [join for join in joins if not _on_row_numbers(sheet, join)]
    if not real or 2 * max(j.matches for j in real) < max(j.matches for j in joins):
        shown = next((cells for cells in keys.values() if not is_row_numbers(cells)), None)
        raise ValueError(
            f"No sample ID of {labels.source} ({listing(filter(None, shown or []), 2) or 'none'}) "
            f"is in the header of {sheet.source} ({listing(sheet.names, 3)}) or in its first "
            "columns."
            + (" Row numbers do not count: give both files a named ID column." if joins else "")
        )

    best = max(real, key=lambda join: (_same_name(sheet, join), join.matches))
    if 2 * best.matches <= (most := max(real, key=lambda join: join.matches)).matches:
        best = most
    classes = texts(labels.columns[labels.names.index(label)])
    for other in real:
        rivals = 2 * other.matches > best.matches
        as_likely = _same_name(sheet, other) >= _same_name(sheet, best)
        if rivals and as_likely and _disagree(best, other, classes):
            raise ValueError(
                f"{sheet.source} and {labels.source} can be joined in two ways that give different "
                f"labels: {describe(sheet, best)}, or {describe(sheet, other)}. Remove or rename "
                "the column that is not the sample ID."
            )
    given: dict[str, str | None] = {}
    for name, cell in zip(best.keys, classes, strict=True):
        if name and given.setdefault(name, cell) != cell:
            raise ValueError(f'{labels.source} gives sample {name} more than one "{label}".')
    return best


def describe(sheet: Sheet, join: Join) -> str:
    side = "the header" if join.place == HEADER else f'"{sheet.names[join.place]}"'
    return f'{side} to "{join.key}"'


def unmatched(sheet: Sheet, labels: Sheet, join: Join, spare: list[str]) -> list[str]:
    """Notes on the join, and on what it left over in each file. `spare` needs no match."""
    notes = [f"Joined {count(join.matches, 'sample')} by {describe(sheet, join)}."]
    found = {join.keys[row] for row in join.rows if row is not None}
    if absent := sorted({name for name in join.keys if name} - found):
        notes.append(
            f"{count(len(absent), 'sample')} in {labels.source} but not in {sheet.source}: "
            f"{listing(absent)}."
        )
    pairs = zip(join.ids, join.rows, strict=True)
    if unknown := [name for name, row in pairs if name and row is None and name not in spare]:
        notes.append(
            f"Left out {count(len(unknown), 'column' if join.place == HEADER else 'row')} with no "
            f"match in {labels.source}: {listing(unknown)}."
        )
    return notes


def repeated(join: Join) -> list[str]:
    times = Counter(row for row in join.rows if row is not None)
    return [str(join.keys[row]) for row, seen in times.items() if seen > 1]


def _join(place: int, ids: Texts, key: str, keys: Texts) -> Join:
    """An ID is matched as it is spelt, or else in another letter case."""
    exact = {name: row for row, name in reversed(list(enumerate(keys))) if name}
    taken = set(ids)
    folded = {name.casefold(): row for name, row in exact.items() if name not in taken}
    rows = [exact.get(name, folded.get(name.casefold())) if name else None for name in ids]
    return Join(place, ids, key, keys, rows)


def _same_name(sheet: Sheet, join: Join) -> bool:
    return join.place != HEADER and words(sheet.names[join.place]) == words(join.key)


def _on_row_numbers(sheet: Sheet, join: Join) -> bool:
    """Whether either side counts its rows in a column that nobody named."""
    sides = [(join.key, join.keys)]
    if join.place != HEADER:
        sides.append((sheet.names[join.place], join.ids))
    return any(UNNAMED.fullmatch(words(name)) and is_row_numbers(cells) for name, cells in sides)


def _disagree(one: Join, other: Join, classes: Texts) -> bool:
    if (one.place == HEADER) != (other.place == HEADER):
        return True
    pairs = zip(one.rows, other.rows, strict=True)
    return any(a is not None and b is not None and classes[a] != classes[b] for a, b in pairs)
