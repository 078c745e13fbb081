"""Reading a column's cells as names or as numbers.

The lab's reader, in TypeScript, takes the same spellings of numbers. Both are held to the cases in
tests/far/number-cases.json.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from precompute.far.dataset import Values

MISSING = ["", "na", "n/a", "#n/a", "<na>", "nan", "null", "?", ".", "-", "–", "—"]
TEXT_TYPES = (pa.string(), pa.large_string())
# What a spreadsheet's formats add to a number, and what is left of it, in the order they apply.
FORMATS = (
    (r"[\s\p{Zs}]+", " "),
    ("−", "-"),
    (r"^(\p{Sc} ?-|- ?\p{Sc})$", "0"),  # an accountant's zero
    (r"^([-+(]?) ?\p{Sc} ?", r"\1"),
    (r" ?[%\p{Sc}](\)?)$", r"\1"),
    (r"^\((.*)\)$", r"-\1"),
    (r"(\d)[ '’](\d{3}\b)", r"\1\2"),
    (r"(\d)[ '’](\d{3}\b)", r"\1\2"),  # again, since neighbouring groups share a digit
)
OTHER_MARK = {".": ",", ",": "."}
NUMBER = {  # by decimal mark
    mark: rf"^[+-]?(((\d+|[1-9]\d{{0,2}}([{other}]\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)"
    r"(e[+-]?\d+)?|inf|infinity)$"
    for mark, other in OTHER_MARK.items()
}
EITHER = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"  # its mark could be for decimals or for thousands
NO_ROWS = np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column read as numbers, with what stood in the way."""

    values: Values  # (row,); NaN where a cell is missing or is text
    text_rows: NDArray[np.intp] = field(default_factory=lambda: NO_ROWS)
    bare: pa.ChunkedArray | None = None  # the numbers without their formats, if they were text

    @cached_property
    def is_text(self) -> bool:
        return len(self.text_rows) >= max(1, int((~np.isnan(self.values)).sum()))

    @cached_property
    def is_whole(self) -> bool:
        if float(self.values[0]) % 1 > 0:  # which settles most columns at once
            return False
        return np.array_equal(self.values, self.values.round(), equal_nan=True)


def texts(column: pa.ChunkedArray) -> list[str | None]:
    """Cells as labels or IDs: trimmed, None where missing, and 1.0 the same as 1."""
    cells = column.to_pylist()
    if pa.types.is_nested(column.type):
        cells = [cell and str(cell) for cell in cells]
    known = {cell: text(cell) for cell in set(cells)}
    return [known[cell] for cell in cells]


def text(cell: object) -> str | None:
    plain = "" if cell is None else normalize("NFC", str(cell).strip())
    # A lone dash is a missing number, but it is a class beside "+", or a strand.
    if plain.casefold() in MISSING and plain != "-":
        return None
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", plain)


def numbers(column: pa.ChunkedArray) -> Numbers:
    """A cell such as 1,234 is read with a decimal mark, until `settle_marks` has seen the table."""
    kind = column.type
    if pa.types.is_floating(kind) or pa.types.is_integer(kind):
        return Numbers(_single(column.to_numpy()))
    if not pa.types.is_temporal(kind):
        with suppress(pa.ArrowException):
            return Numbers(_floats(column), bare=column if kind in TEXT_TYPES else None)
    try:
        cells = pc.utf8_lower(pc.utf8_trim_whitespace(column.cast(pa.string()).fill_null("")))
    except pa.ArrowException:  # lists, structures or bytes
        return Numbers(np.full(len(column), np.nan, np.float32), np.arange(len(column)))
    missing = pc.is_in(cells, pa.array(MISSING))
    with suppress(pa.ArrowException):  # plain numbers with gaps, or with decimal commas
        bare = pc.if_else(missing, None, cells)
        return Numbers(_floats(pc.replace_substring(bare, ",", ".")), bare=bare)

    percent = pc.match_substring(cells, "%").to_numpy()
    for pattern, replacement in FORMATS:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    point, comma = (pc.match_substring_regex(cells, NUMBER[mark]) for mark in ".,")
    numeric = pc.or_(point, comma)
    bare = pc.if_else(numeric, cells, None)
    has_comma = pc.match_substring(cells, ",")
    by_comma = pc.and_(comma, pc.or_(has_comma, pc.invert(point)))
    plain = pc.if_else(
        by_comma,
        pc.replace_substring(pc.replace_substring(bare, ".", ""), ",", "."),
        pc.replace_substring(bare, ",", ""),
    )
    values = _single(plain.cast(pa.float64()).to_numpy() / np.where(percent, 100, 1))
    return Numbers(values, np.flatnonzero(~pc.or_(numeric, missing).to_numpy()), bare)


def settle_marks(source: str, names: Sequence[str], read: Sequence[Numbers]) -> list[Values]:
    """Each column's values, once other cells have shown whether 1,234 means thousands."""
    written = [column.bare for column in read if column.bare is not None]
    everything = pa.chunked_array(
        [chunk for bare in written for chunk in bare.cast(pa.string()).chunks], pa.string()
    )
    has_commas = _first(everything, ",") is not None
    shown = {mark for mark in ".,"[: 1 + has_commas] if _shows(everything, mark)}
    if not has_commas and (shown or not _first(everything, EITHER)):
        return [column.values for column in read]
    return [_settled(source, name, column, shown) for name, column in zip(names, read, strict=True)]


def _settled(source: str, name: str, column: Numbers, in_table: set[str]) -> Values:
    if (bare := column.bare) is None:
        return column.values
    in_column = {mark for mark in ".," if _shows(bare, mark)}
    if len(in_column) == 2:
        point, comma = (_shows(bare, mark) for mark in ".,")
        raise ValueError(
            f'In {source}, "{name}" has both "{point}" and "{comma}". Write all its numbers with '
            "one kind of decimal mark."
        )
    either = pc.match_substring_regex(bare, EITHER).fill_null(False)
    if not pc.any(either).as_py():
        return column.values
    marks = in_column or in_table
    # 1.234 is taken as it stands, except among counts such as 388, with never a 0.5 or a 12.75.
    if not marks and not _first(bare, r",|^\d{3}$"):
        return column.values
    grouped = either
    if len(marks) == 1:
        grouped = pc.and_(either, pc.match_substring(bare, OTHER_MARK[min(marks)]).fill_null(False))
    # A 1,234 among numbers such as 0.53 is as likely a slip, unless others have thousands too.
    slip = in_column and not _first(bare, r"[.,].*[.,]")
    if (len(marks) != 1 or slip) and pc.any(grouped).as_py():
        raise ValueError(
            f'In {source}, "{name}" has numbers such as "{bare.filter(grouped)[0]}", whose mark '
            "could be for decimals or thousands. Save it with no thousands separators."
        )
    thousands = (column.values.astype(float) * 1000).round()
    return _single(np.where(grouped.to_numpy(), thousands, column.values))


def _shows(cells: pa.ChunkedArray, mark: str) -> str | None:
    """A cell that is a number only if `mark` is the decimal mark."""
    other = OTHER_MARK[mark]
    return _first(cells, rf"[{mark}][^.,]*$|[{other}].*[{other}]", unless=NUMBER[other])


def _first(cells: pa.ChunkedArray, pattern: str, unless: str = "^$") -> str | None:
    start, step = 0, 1_000
    while start < len(cells):  # the answer is nearly always in the first few cells
        some = cells.slice(start, step).combine_chunks()
        some = some.filter(pc.match_substring_regex(some, pattern))
        if len(some := some.filter(pc.invert(pc.match_substring_regex(some, unless)))):
            return str(some[0].as_py())
        start, step = start + step, 1_000_000
    return None


def _floats(column: pa.ChunkedArray) -> Values:
    return _single(column.cast(pa.float64(), safe=False).to_numpy())


def _single(values: NDArray[np.generic]) -> Values:
    with np.errstate(over="ignore"):  # too large becomes infinite, which is refused later
        return values.astype(np.float32)
