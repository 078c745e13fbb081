"""Delimited UTF-8 text as a sheet. Each line is a row, or is reported, or stops the reading."""

import io
import re
from collections.abc import Callable, Iterator
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from precompute.far.dataset import MAX_CELLS
from precompute.far.names import count
from precompute.far.tables.header import Header, find_header
from precompute.far.tables.sheet import LIMITS, Sheet, check_shape, make_sheet

Opener = Callable[[], pa.NativeFile]

COMMENTS = ("#", "!")  # GEO starts its notes with the second
MB = 1 << 20
LONGEST_LINE = 16 * MB
LARGEST = 6_000 * MB
HEAD_ROWS = 100  # the header is looked for in these, and in the comments among them
HEAD_LINES = 100_000
HEAD_SIZE = 4 * MB
MOST_FOOTNOTES = 20
MOST_GAPS = 100_000  # lines below the header that are not rows


def read_delimited(
    source: str, opened: Opener, label: str | None, separator: str | None = None
) -> Sheet:
    head = list(_head(source, opened))
    header = find_header(source, head, label, separator)
    check_shape(source, 1, len(header.names))
    has_quotes = _survey(source, opened, header.separator)
    table, skipped = _parse(source, opened, header)
    if has_quotes:
        _check_quotes(source, opened, header, table)
    notes = []
    if above := sum(1 for line in head[: header.above] if line.strip(f"{header.separator} \n")):
        notes.append(f"Skipped {count(above, 'line')} above the header of {source}.")
    if header.end > header.lines:
        units = head[header.end - 1].strip()
        notes.append(f'Skipped line {header.end} of {source} as a row of units: "{units:.40}".')
    if skipped:
        notes.append(
            f"Skipped {count(len(skipped), 'line')} of comment in {source}, from "
            f'"{skipped[0]:.40}".'
        )
    return make_sheet(source, header.names, table.columns, notes)


def _lines(source: str, opened: Opener) -> Iterator[str]:
    with io.TextIOWrapper(opened(), "utf-8-sig") as text:
        while line := text.readline(LONGEST_LINE):
            if len(line) == LONGEST_LINE:
                raise _too_long(source)
            yield line


def _head(source: str, opened: Opener) -> Iterator[str]:
    rows = size = 0
    for number, line in enumerate(_lines(source, opened)):
        if line.startswith("!"):
            line = "#!\n"  # never the header, however wide it is
        yield line
        rows += bool(line.strip()) and not line.startswith(COMMENTS)
        size += len(line)
        is_enough = rows >= HEAD_ROWS or (size > HEAD_SIZE and rows > 3)
        if is_enough or number > HEAD_LINES or size > 4 * LONGEST_LINE:
            return


def _survey(source: str, opened: Opener, separator: str) -> bool:
    """Refuse a file that is too large, before it fills the memory. Says if it has any quotes."""
    cells = size = unbroken = 0
    has_quotes = False
    with opened() as stream:
        while block := stream.read(MB):
            breaks = block.count(b"\n") or block.count(b"\r")
            cells += block.count(separator.encode()) + breaks
            size += len(block)
            unbroken = 0 if breaks else unbroken + len(block)
            has_quotes = has_quotes or b'"' in block
            if unbroken >= LONGEST_LINE:
                raise _too_long(source)
            if cells > MAX_CELLS:
                raise ValueError(f"{source} has over {MAX_CELLS:,} cells. {LIMITS}")
            if size > LARGEST:
                raise ValueError(f"{source} has over {LARGEST // MB:,} MB of text. Use Parquet.")
    return has_quotes


def _parse(source: str, opened: Opener, header: Header) -> tuple[pa.Table, list[str]]:
    """The rows as text, and the comments and footnotes among them."""
    keys = [str(place) for place in range(len(header.names))]
    skipped: list[str] = []
    ragged: list[arrow_csv.InvalidRow] = []
    footnotes = gaps = 0

    def sort_out(row: arrow_csv.InvalidRow) -> str:
        nonlocal footnotes, gaps
        text = row.text.strip(f"{header.separator} \x1a")
        is_footnote = row.actual_columns == 1 and " " in text and not text.startswith(COMMENTS)
        footnotes, gaps = footnotes + is_footnote, gaps + 1
        is_no_row = not text or text.startswith(COMMENTS) or is_footnote
        if not is_no_row or _spans_lines(text) or footnotes > MOST_FOOTNOTES or gaps > MOST_GAPS:
            ragged.append(row)
            return "error"
        if text:
            skipped.append(text[:40])
        return "skip"

    batches, rows = [], 0
    try:
        with arrow_csv.open_csv(
            opened(),
            arrow_csv.ReadOptions(
                use_threads=False,
                block_size=2 * LONGEST_LINE,
                skip_rows=header.end,
                column_names=keys,
            ),
            arrow_csv.ParseOptions(
                delimiter=header.separator, newlines_in_values=True, invalid_row_handler=sort_out
            ),
            arrow_csv.ConvertOptions(
                column_types=dict.fromkeys(keys, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        ) as reader:
            for batch in reader:
                if batch.column(0).null_count:  # leave out the rows that are wholly empty
                    batch = batch.filter(reduce(pc.or_, map(pc.is_valid, batch.columns)))
                batches.append(batch)
                check_shape(source, rows := rows + len(batch), len(keys))
    except pa.ArrowInvalid as error:
        if "straddl" in str(error):
            raise ValueError(f'{source} has a quote (") that is never closed.') from None
        if not ragged:
            raise
        row = ragged[0]
        if _spans_lines(row.text):
            raise _stray_quote(source, opened, header, row.text) from None
        raise ValueError(
            f"In {source}, line {_line_of(source, opened, header, row.text)}, the row that starts "
            f'"{row.text[:40]}", has {count(row.actual_columns, "cell")}, but the header has '
            f"{len(keys):,}. Correct it or remove it."
        ) from None
    return pa.Table.from_batches(batches, reader.schema), skipped


def _check_quotes(source: str, opened: Opener, header: Header, table: pa.Table) -> None:
    """A cell may hold line breaks. One that holds whole rows as well began with a stray quote."""
    cells = pa.chunked_array([part for column in table.columns for part in column.chunks], "string")
    for cell in cells.filter(pc.match_substring(cells, header.separator)).to_pylist():
        breaks = sum(1 for line in cell.splitlines()[1:] if line.strip())
        separators = cell.count(header.separator)
        has_numbers = re.search(rf"{re.escape(header.separator)}[-+]?\d", cell)
        if breaks and has_numbers and separators >= 0.9 * breaks * (len(header.names) - 1):
            raise _stray_quote(source, opened, header, f'"{cell}')


def _spans_lines(text: str) -> bool:
    return "\n" in text.strip() or "\r" in text.strip()


def _line_of(source: str, opened: Opener, header: Header, text: str) -> int | str:
    """The first line below the header that ends as the first line of `text` does."""
    end = text.splitlines()[0]
    numbered = enumerate(_lines(source, opened), 1)
    found = (at for at, line in numbered if at > header.end and line.rstrip("\n").endswith(end))
    return next(found, "unknown")


def _stray_quote(source: str, opened: Opener, header: Header, text: str) -> ValueError:
    return ValueError(
        f'In {source}, line {_line_of(source, opened, header, text)} opens a quote (") that runs '
        "on into the rows below it. Close the quote, or remove it."
    )


def _too_long(source: str) -> ValueError:
    return ValueError(f"{source} has a line of over {LONGEST_LINE // MB} MB, so it is not a table.")
