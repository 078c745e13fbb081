"""Reading a column's cells as names or as numbers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from precompute.far.dataset import Values

MISSING = ["", "na", "n/a", "#n/a", "<na>", "nan", "null", "?", "."]
NUMBER = r"^[+-]?((\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?|inf|infinity)$"
THOUSANDS = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column read as numbers, with what stood in the way."""

    values: Values  # (row,); NaN where a cell is missing or is text
    text_rows: NDArray[np.intp]
    is_text: bool = False  # it has more words than numbers; 1,234.5 and 12% are neither
    comma: str | None = None  # a cell that has one, which was read as a decimal point
    comma_is_decimal: bool = False  # some cell's comma cannot be marking thousands

    @property
    def is_whole(self) -> bool:
        return np.array_equal(self.values, self.values.round(), equal_nan=True)


def texts(column: pa.ChunkedArray) -> list[str | None]:
    """Cells as labels or IDs: trimmed, None where missing, and 1.0 the same as 1."""
    cells = (
        "" if cell is None else normalize("NFC", str(cell).strip()) for cell in column.to_pylist()
    )
    return [
        None if cell.casefold() in MISSING else re.sub(r"^(-?\d+)[.,]0+$", r"\1", cell)
        for cell in cells
    ]


def numbers(column: pa.ChunkedArray) -> Numbers:
    no_rows = np.empty(0, np.intp)
    with suppress(pa.ArrowException):
        return Numbers(_floats(column), no_rows)
    try:
        cells = pc.utf8_lower(pc.utf8_trim_whitespace(column.cast(pa.string()).fill_null("")))
    except pa.ArrowException:  # lists, structures or bytes
        return Numbers(np.full(len(column), np.nan, np.float32), np.arange(len(column)), True)
    cells = pc.replace_substring(cells, "−", "-")
    numeric = pc.match_substring_regex(cells, NUMBER)
    text = ~(numeric.to_numpy() | pc.is_in(cells, pa.array(MISSING)).to_numpy())
    words = text & pc.match_substring_regex(cells, r"\pL").to_numpy()
    cells = pc.if_else(numeric, cells, None)
    commas = cells.filter(pc.match_substring(cells, ","))
    return Numbers(
        values=_floats(pc.replace_substring(cells, ",", ".")),
        text_rows=np.flatnonzero(text),
        is_text=bool(words.sum() > numeric.to_numpy().sum()),
        comma=commas[0].as_py() if len(commas) else None,
        comma_is_decimal=pc.all(pc.match_substring_regex(commas, THOUSANDS)).as_py() is False,
    )


def check_marks(source: str, read: Sequence[Numbers], columns: Sequence[pa.ChunkedArray]) -> None:
    """Refuse a table that leaves doubt whether its commas or points mark decimals or thousands."""
    typed = [column for column in columns if column.type in (pa.string(), pa.large_string())]

    def first(pattern: str, unless: str = "^$") -> str | None:
        for column in typed:
            cells = column.filter(pc.match_substring_regex(column, pattern))
            if len(cells := cells.filter(pc.invert(pc.match_substring_regex(cells, unless)))):
                return str(cells[0].as_py())
        return None

    doubtful = next((column.comma for column in read if column.comma), None)
    if doubtful:
        if any(column.comma_is_decimal for column in read) and not first(r"\.\d"):
            return
    # Counts such as 388 and 2.550, with never a 0.5 or a 12.75 among them.
    elif not first(r"\.\d", unless=THOUSANDS) and first(r"^\d{3}$"):
        doubtful = first(THOUSANDS)
    if doubtful:
        raise ValueError(
            f'{source} has numbers such as "{doubtful}", whose mark could be for decimals or '
            "thousands. Save it with one kind of decimal mark and no thousands separators."
        )


def _floats(column: pa.ChunkedArray) -> Values:
    with np.errstate(over="ignore"):  # too large becomes infinite, which is refused later
        values: Values = column.cast(pa.float64(), safe=False).to_numpy().astype(np.float32)
    return values
