"""Named columns of cells, before any cell is given a meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from precompute.far.dataset import MAX_CELLS, MAX_FEATURES, MAX_ROWS
from precompute.far.names import find_name

LIMITS = f"The limits are {MAX_ROWS:,} samples, {MAX_FEATURES:,} features and {MAX_CELLS:,} values."


@dataclass(frozen=True, eq=False)
class Sheet:
    source: str
    names: list[str]
    columns: list[pa.ChunkedArray]
    notes: tuple[str, ...] = ()  # on the parts of the file that are not in it

    def find(self, name: str) -> int:
        name = find_name("column", name, self.names, self.source)
        if self.names.count(name) > 1:
            raise ValueError(f'{self.source} has more than one column called "{name}".')
        return self.names.index(name)


def make_sheet(
    source: str, names: list[str], columns: list[pa.ChunkedArray], notes: Sequence[str] = ()
) -> Sheet:
    """Leaves out columns with neither a name nor a value, as trailing separators make."""
    kept = [
        (name.strip() or f"Unnamed: {place}", column)
        for place, (name, column) in enumerate(zip(names, columns, strict=True))
        if name.strip() or column.null_count < len(column)
    ]
    if not kept or not len(kept[0][1]):
        raise ValueError(f"{source} has no rows of data.")
    return Sheet(source, [name for name, _ in kept], [column for _, column in kept], tuple(notes))


def check_shape(source: str, rows: int, columns: int) -> None:
    """Which way round the table lies is not known yet."""
    long, short = max(rows, columns), min(rows, columns)
    if long > MAX_ROWS or short > MAX_FEATURES or rows * columns > MAX_CELLS:
        raise ValueError(f"{source} has at least {rows:,} rows of {columns:,} columns. {LIMITS}")
