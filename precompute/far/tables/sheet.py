"""A file or DataFrame as named columns of cells, before any cell is given a meaning."""

import csv
import io
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.csv as arrow_csv
import pyarrow.parquet as pq

from precompute.far.dataset import check_size
from precompute.far.names import count, find_name

SEPARATORS = "\t;,|"
HEAD_LINES = 100  # the header is looked for in these
BLOCK = 64 << 20  # bytes parsed at once; a row must fit in it


@dataclass(frozen=True, eq=False)
class Sheet:
    source: str
    names: list[str]
    columns: list[pa.ChunkedArray]
    notes: tuple[str, ...] = ()  # on the lines that are not in it

    def find(self, name: str) -> int:
        name = find_name("column", name, self.names, self.source)
        if self.names.count(name) > 1:
            raise ValueError(f'{self.source} has more than one column called "{name}".')
        return self.names.index(name)


class _Header(NamedTuple):
    lines: int  # up to and including it
    separator: str
    names: list[str]


def read_sheet(path: Path, label: str | None = None) -> Sheet:
    """Parquet, or delimited UTF-8 text, gzipped or not, with any titles above the header."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path}.")
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods", ".zip"):
        raise ValueError(f"{path.name} cannot be read as it is. Save the table as CSV.")
    try:
        if suffix in (".parquet", ".pq"):
            file = pq.ParquetFile(path)
            _check_size(path.name, file.metadata.num_rows, file.metadata.num_columns)
            table = file.read()
            return make_sheet(path.name, table.column_names, table.columns)
        return _read_text(path, "gzip" if suffix == ".gz" else None)
    except (UnicodeDecodeError, csv.Error, pa.ArrowException, OSError) as error:
        if isinstance(error, UnicodeDecodeError) or "UTF8" in str(error):
            raise ValueError(f"{path.name} is not UTF-8 text. Save it as CSV UTF-8.") from None
        raise ValueError(f"{path.name} cannot be read: {str(error)[:200]}") from None


def frame_sheet(source: str, frame: pd.DataFrame) -> Sheet:
    """The frame's columns. Its index is not among them."""
    _check_size(source, *frame.shape)
    columns = [
        pa.chunked_array([pa.array(c.astype("string") if c.dtype == object else c)])
        for _, c in frame.items()
    ]
    return make_sheet(source, [str(name) for name in frame.columns], columns)


def make_sheet(source: str, names: list[str], columns: list[pa.ChunkedArray]) -> Sheet:
    """Leaves out columns with neither a name nor a value, as trailing separators make."""
    kept = [
        (name.strip() or f"Unnamed: {place}", column)
        for place, (name, column) in enumerate(zip(names, columns, strict=True))
        if name.strip() or column.null_count < len(column)
    ]
    if not kept or not len(kept[0][1]):
        raise ValueError(f"{source} has no rows of data.")
    return Sheet(source, [name for name, _ in kept], [column for _, column in kept])


def _read_text(path: Path, compression: str | None) -> Sheet:
    with io.TextIOWrapper(pa.input_stream(path, compression), "utf-8-sig") as text:
        header = _find_header(path.name, list(islice(text, HEAD_LINES)))
    _check_size(path.name, 1, len(header.names))
    keys, ragged = [str(place) for place in range(len(header.names))], []

    def skip_if_blank(row: arrow_csv.InvalidRow) -> str:
        if row.text.strip(f"{header.separator} \x1a") and not row.text.startswith("#"):
            ragged.append(row)
        return "skip"

    batches, rows = [], 0
    with arrow_csv.open_csv(
        pa.input_stream(path, compression),
        arrow_csv.ReadOptions(block_size=BLOCK, skip_rows=header.lines, column_names=keys),
        arrow_csv.ParseOptions(
            delimiter=header.separator, newlines_in_values=True, invalid_row_handler=skip_if_blank
        ),
        arrow_csv.ConvertOptions(
            column_types=dict.fromkeys(keys, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
        ),
    ) as reader:
        for batch in reader:
            batches.append(batch)
            _check_size(path.name, rows := rows + len(batch), len(keys))
    for row in ragged[:1]:
        raise ValueError(
            f'In {path.name}, the row that starts "{row.text[:40]}" has '
            f"{count(row.actual_columns, 'cell')}, but the header has {len(keys):,}. "
            "Correct it or remove it."
        )
    table = pa.Table.from_batches(batches, reader.schema)
    return make_sheet(path.name, header.names, table.columns)


def _find_header(source: str, lines: list[str]) -> _Header:
    """The earliest header that any separator gives, and of those the widest."""
    for separators in SEPARATORS, " ":
        if headers := [found for each in separators if (found := _header(lines, each))]:
            return min(headers, key=lambda header: (header.lines, -len(header.names)))
    raise ValueError(f"{source} is not a table with a header and at least one row below it.")


def _header(lines: list[str], separator: str) -> _Header | None:
    """The first row that is as wide as most are, and mostly filled in. Titles are neither."""
    reader = csv.reader(lines, delimiter=separator)
    try:
        rows = [(reader.line_num, row) for row in reader if _filled(row) or any(row[1:])]
    except csv.Error:  # with the wrong separator, a whole line is one over-long cell
        return None
    plain = [(line, row) for line, row in rows if not row[0].startswith("#")]
    if len(plain) < 2:
        return None
    width = Counter(len(row) for _, row in reversed(plain)).most_common(1)[0][0]
    least = max(2, max(_filled(row) for _, row in plain) // 2)
    # One full-width row behind a # is the header. Several, as cBioPortal writes, are comments.
    hashed = [(line, row) for line, row in rows if line < plain[0][0] and _filled(row) == width]
    for line, row in (hashed if len(hashed) == 1 else []) + plain[:-1]:
        unnamed_first = not row[0].strip()
        if len(row) in (width, width - 1) and _filled(row) + unnamed_first >= least:
            names = [row[0].removeprefix("#"), *row[1:]]
            # R names every column but the first, which holds its row names.
            return _Header(line, separator, [""] * (width - len(row)) + names)
    return None


def _filled(row: list[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def _check_size(source: str, rows: int, columns: int) -> None:
    """Which way round the table lies is not known yet."""
    check_size(source, max(rows, columns), min(rows, columns))
