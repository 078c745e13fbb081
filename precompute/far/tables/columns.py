"""What each column is: a number, a category, an ID, free text, or the label over again."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa

from precompute.far.dataset import MAX_CLASSES, Dataset, Values, check_spellings
from precompute.far.tables.cells import Numbers, numbers, texts

Texts = list[str | None]

MAX_CATEGORIES = 50
ROWS_A_CATEGORY = 3  # on average, at the least; rarer texts are remarks or names
FEWEST_GROUPS = 10
MOST_CODES = 12
LONGEST_CATEGORY = 60  # characters, on average

PERSON = "person|patient|subject|donor|participant|individual|sample|specimen"
ID_NAME = re.compile(
    rf"(.+ )?(ids?|identifier|barcode|uuid|mrn)|id .+"
    rf"|({PERSON})s? ?(id|no|nr|num|number|name|code)?"
    r"|(case|record|row) ?(id|no|number|names?)|index|row|unnamed \d+|index level \d+"
)
PERSON_ID_NAME = re.compile(rf"id|mrn|case ?id|unnamed 0|(.+ )?({PERSON}).*")
REMARK_NAME = re.compile(r"(.+ )?(notes?|comments?|remarks?|description)")


@dataclass(frozen=True)
class Choice:
    """What the user says about a table's layout."""

    label: str
    labels_file: Path | None = None
    group: str | None = None
    features: Sequence[str] = ()
    exclude: Sequence[str] = ()
    drop_classes: Sequence[str] = ()
    first: Dataset | None = None  # the first cohort, whose features a second one is read for


class Kind(Enum):
    """The value words why a column is left out. The first two kinds can be features."""

    NUMBER = "as numbers"
    CATEGORY = "as categories"
    ID = "as an ID"
    TEXT = "as free text or dates"
    CONSTANT = "as the same text in every row"
    LABEL = "as a copy of the label"
    GROUP = "as the names of groups"


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: pa.ChunkedArray

    @cached_property
    def read(self) -> Numbers:
        return numbers(self.cells)

    @cached_property
    def texts(self) -> Texts:
        return texts(self.cells)

    @cached_property
    def words(self) -> str:
        return words(self.name)

    def coded(self) -> tuple[list[str], Values]:
        """Its categories, and each row's place among them."""
        categories = sorted({cell for cell in self.texts if cell})
        check_spellings(self.name, categories, "category")
        places: dict[str | None, int] = {name: place for place, name in enumerate(categories)}
        return categories, np.array([places.get(cell, np.nan) for cell in self.texts], np.float32)


def kind_of(column: Column, is_first: bool, labels: Texts) -> Kind:
    # IDS is also a gene, and an index may be a measurement.
    is_measured = column.words in ("ids", "index") and not column.read.is_whole
    if ID_NAME.fullmatch(column.words) and not is_measured:
        return Kind.ID
    if column.read.is_text or pa.types.is_dictionary(column.cells.type) or _is_coded(column):
        kind = _kind_of_text(column)
    else:
        kind = Kind.ID if _numbers_the_rows(column.read, is_first) else Kind.NUMBER
    if kind in (Kind.NUMBER, Kind.CATEGORY) and _is_recoded(column, labels):
        return Kind.LABEL
    could_group = kind is Kind.CATEGORY or (kind is Kind.TEXT and _is_recurring_names(column))
    if could_group and _is_group(column, labels):
        return Kind.GROUP
    return kind


def is_row_numbers(cells: Sequence[str | None]) -> bool:
    """Whether these could be what pandas and R number rows with, before a sort or a filter."""
    filled = [cell for cell in cells if cell]
    return all(cell.isdecimal() and int(cell) <= 3 * len(filled) for cell in filled)


def words(name: str) -> str:
    """PatientID and patient_id are both "patient id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def _is_coded(column: Column) -> bool:
    """Whether it has a few codes such as 1, 2 and 3+, and not numbers with a slip among them."""
    if not len(column.read.text_rows) or not column.read.is_whole:
        return False
    times = Counter(filter(None, column.texts))
    coded = {column.texts[row] for row in column.read.text_rows}
    return len(times) <= MOST_CODES and all(times[code or ""] >= ROWS_A_CATEGORY for code in coded)


def _kind_of_text(column: Column) -> Kind:
    filled = [cell for cell in column.texts if cell]
    distinct = set(filled)
    if pa.types.is_temporal(column.cells.type) or REMARK_NAME.fullmatch(column.words):
        return Kind.TEXT
    if len(distinct) < 2:
        return Kind.CONSTANT
    is_short = sum(map(len, distinct)) <= LONGEST_CATEGORY * len(distinct)
    if is_short and len(distinct) <= min(MAX_CATEGORIES, len(filled) / ROWS_A_CATEGORY):
        is_date = all(re.match(r"\d+[-/.]\d+[-/.]\d+", cell) for cell in distinct)
        return Kind.TEXT if is_date else Kind.CATEGORY
    is_name = all(cell.count(" ") < 2 for cell in distinct)
    unique = len(distinct) == len(filled) > len(column.texts) / 2
    return Kind.ID if unique and is_name else Kind.TEXT


def _numbers_the_rows(read: Numbers, is_first: bool) -> bool:
    if not read.is_whole or len(values := read.values[~np.isnan(read.values)]) < 10:
        return False
    rising = is_first and (np.diff(values) > 0).all()
    return bool(rising or (np.diff(np.sort(values)) == 1).all())


def _is_recurring_names(column: Column) -> bool:
    """Whether it has names such as M017, too many for categories, with several rows for each."""
    filled = [cell for cell in column.texts if cell]
    distinct = set(filled)
    is_named = all(re.fullmatch(r"[^\W\d]\S*( \d+)?", cell) for cell in distinct)
    return is_named and len(filled) >= 1.5 * len(distinct)


def _is_group(column: Column, labels: Texts) -> bool:
    """Whether it has many categories, each of one class, as the names of mice or patients are."""
    pairs = {pair for pair in zip(column.texts, labels, strict=True) if all(pair)}
    return len(pairs) == len({cell for cell, _ in pairs}) >= FEWEST_GROUPS


def _is_recoded(column: Column, labels: Texts) -> bool:
    """Whether it has one value for each class and one class for each value."""
    if not column.read.is_whole:
        return False
    cells = column.texts if column.read.is_text else column.read.values
    cell_of: dict[str, object] = {}
    for label, cell in zip(labels, cells, strict=True):
        if label and cell_of.setdefault(label, cell) != cell:
            return False
    return 2 <= len(set(cell_of.values())) == len(cell_of) <= MAX_CLASSES
