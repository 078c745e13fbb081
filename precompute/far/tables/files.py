"""A file of any format that is read, as a sheet."""

import csv
import fnmatch
import io
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

import pyarrow as pa
import pyarrow.parquet as pq
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from precompute.far.names import listing
from precompute.far.tables.delimited import read_delimited
from precompute.far.tables.sheet import Sheet, check_shape, make_sheet

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
LARGEST_WORKBOOK_MB = 400  # unzipped, which is about ten million cells
LARGEST_SHEET = 20_000_000  # cells, filled or not
FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*>')
OTHER_FORMATS = {
    ".h5ad": "an AnnData file. In Python, adata.to_df().to_parquet() saves its table",
    ".rds": "an R object. In R, write.csv(readRDS(...)) saves its table",
    **dict.fromkeys((".rdata", ".rda"), "an R workspace. In R, write.csv() saves a table"),
    **dict.fromkeys((".h5", ".hdf5", ".loom"), "an HDF5 file. Save the table as CSV or Parquet"),
    **dict.fromkeys((".zip", ".tar", ".tgz"), "an archive. Unpack it, and name the table inside"),
    ".mtx": "a Matrix Market file. Give scipy.io.mmread's matrix to find_far_models",
    ".mat": "a MATLAB file. Save the table as CSV",
    ".sav": "an SPSS file. Save the table as CSV",
    ".dta": "a Stata file. Save the table as CSV",
    ".sas7bdat": "a SAS file. Save the table as CSV",
}


def read_sheet(path: Path, label: str | None = None) -> Sheet:
    """`label` is a column that it should have, which tells a workbook's sheets apart."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path}.")
    suffix = path.suffix.lower()
    if other := OTHER_FORMATS.get(Path(path.name.lower().removesuffix(".gz")).suffix):
        raise ValueError(f"{path.name} cannot be read as it is, since it is {other}.")
    try:
        if suffix in (".parquet", ".pq"):
            file = pq.ParquetFile(path)
            check_shape(path.name, file.metadata.num_rows, file.metadata.num_columns)
            table = file.read()
            return make_sheet(path.name, table.column_names, table.columns)
        if suffix in WORKBOOKS:
            return _read_workbook(path, label)
        compression = "gzip" if suffix == ".gz" else None
        return read_delimited(path.name, lambda: pa.input_stream(path, compression), label)
    except (UnicodeDecodeError, pa.ArrowException, CalamineError, BadZipFile, OSError) as error:
        if isinstance(error, UnicodeDecodeError) or "UTF8" in str(error):
            raise ValueError(f"{path.name} is not UTF-8 text. Save it as CSV UTF-8.") from None
        raise ValueError(f"{path.name} cannot be read: {str(error)[:200]}") from None


def _read_workbook(path: Path, label: str | None) -> Sheet:
    """Its one sheet with a table, or else its one sheet with the label."""
    if zipfile.is_zipfile(path):
        _check_workbook_size(path)
    with CalamineWorkbook.from_path(path) as workbook:
        names = workbook.sheet_names
        shown = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        pages = {name: workbook.get_sheet_by_name(name, load_merged_cells=False) for name in shown}
    tables = {
        name: _as_text(page.to_python(skip_empty_area=False))
        for name, page in pages.items()
        if page.height > 1 and page.width > 1
    }
    if len(tables) > 1 and label:
        wanted = label.casefold()
        labelled = {
            name: text
            for name, text in tables.items()
            if wanted in map(str.strip, text.casefold().replace("\n", "\t").split("\t"))
        }
        tables = labelled or tables
    if len(tables) != 1:
        found = f"a table on more than one sheet: {listing(tables)}" if tables else "no table"
        raise ValueError(f"{path.name} has {found}. Save the one to study as a file of its own.")
    [(name, text)] = tables.items()
    others = [other for other in names if other != name]
    notes = [f'Read the sheet "{name}", and not {listing(others)}.'] if others else []
    content = text.encode()
    sheet = read_delimited(path.name, lambda: pa.BufferReader(content), label, "\t")
    return make_sheet(sheet.source, sheet.names, sheet.columns, [*notes, *sheet.notes])


def _check_workbook_size(path: Path) -> None:
    """A sheet is read as a rectangle, so one stray cell in a far corner can fill the memory."""
    with zipfile.ZipFile(path) as parts:
        if sum(part.file_size for part in parts.infolist()) > LARGEST_WORKBOOK_MB * 1e6:
            raise ValueError(
                f"{path.name} unzips to over {LARGEST_WORKBOOK_MB} MB. Save the table as CSV."
            )
        for name in fnmatch.filter(parts.namelist(), "xl/worksheets/*.xml"):
            columns, rows = {b"A"}, 1
            for cell in FILLED_CELL.finditer(parts.read(name)):
                columns.add(cell[1])
                rows = max(rows, int(cell[2]))
            last = max(columns, key=lambda letters: (len(letters), letters))
            width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
            if rows * width > LARGEST_SHEET:
                raise ValueError(
                    f"A sheet of {path.name} has values as far as column {last.decode()} and row "
                    f"{rows:,}. Delete any stray cells beyond the table, or save it as CSV."
                )


def _as_text(rows: Sequence[Sequence[object]]) -> str:
    """A sheet has titles and gaps as a text file does, so one reader finds its header too."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        [str(cell).removesuffix(".0") if isinstance(cell, float) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()
