"""METABRIC, from the public 489-gene table or from a full cBioPortal study.

The data is under the Open Database License: Curtis et al. 2012, Pereira et al. 2016 and
Rueda et al. 2019, served by cBioPortal (Cerami et al. 2012, Gao et al. 2013).
"""

import os
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO

import platformdirs
import pooch
import pyarrow.compute as pc

from precompute.far.dataset import Dataset
from precompute.far.tables.cells import texts
from precompute.far.tables.columns import Choice
from precompute.far.tables.files import read_sheet
from precompute.far.tables.layouts import joined, labelled
from precompute.far.tables.sheet import Sheet
from precompute.formats.store import replacing
from precompute.jobs import console

URL = (
    "https://www.kaggle.com/api/v1/datasets/download/"
    "raghadalharbi/breast-cancer-gene-expression-profiles-metabric"
)
TABLE = "METABRIC_RNA_Mutation.csv"
TABLE_SHA256 = "d4802594827667a71a75b5ae5c3cad1eb4346222052fcc792361c64abc7e43bc"
LAST_CLINICAL = "death_from_cancer"  # the table's genes follow it, and then its mutations
TABLE_LABELS = {"subtype": "pam50_+_claudin-low_subtype", "er": "er_status_measured_by_ihc"}

CLINICAL = "data_clinical_patient.txt"
EXPRESSION = (  # the name has changed between releases
    "data_mrna_illumina_microarray.txt",
    "data_mrna_agilent_microarray.txt",
    "data_expression_median.txt",
)
STUDY_LABELS = {"subtype": "CLAUDIN_SUBTYPE", "er": "ER_IHC"}

# The genes from which the subtypes are computed (Parker et al. 2009), with three older symbols.
PAM50 = """
    ACTR3B ANLN BAG1 BCL2 BIRC5 BLVRA CCNB1 CCNE1 CDC20 CDC6 CDH3 CENPF CEP55 CXXC5 EGFR ERBB2 ESR1
    EXO1 FGFR4 FOXA1 FOXC1 GPR160 GRB7 KIF2C KRT14 KRT17 KRT5 MAPT MDM2 MELK MIA MKI67 MLPH MMP11
    MYBL2 MYC NAT1 NDC80 NUF2 ORC6 PGR PHGDH PTTG1 RRM2 SFRP1 SLC39A6 TMEM45B TYMS UBE2C UBE2T
    CDCA1 KNTC2 ORC6L
"""


def read_metabric_data(path: Path) -> dict[str, Dataset]:
    """The "subtype" and "er" data sets, from the table, a study folder or an archive of either."""
    if path.is_dir():
        return _from_folder(path, path.name)
    if not path.name.lower().endswith((".zip", ".tar", ".tar.gz", ".tgz")):
        return _from_table(read_sheet(path))
    with TemporaryDirectory() as folder:
        _unpack(path, Path(folder))
        return _from_folder(Path(folder), path.name)


def download_table() -> Path:
    """The 489-gene table in the cache, downloaded first if it is absent or damaged."""
    cache = Path(os.environ.get("MANYFITS_CACHE") or platformdirs.user_cache_dir("manyfits"))
    url, table = os.environ.get("MANYFITS_METABRIC_URL", URL), cache / TABLE
    if table.is_file() and pooch.file_hash(table) == TABLE_SHA256:
        return table
    console.print(f"Downloading METABRIC from {url}")
    remedy = f"Download {TABLE} yourself, and run `precompute metabric --data FILE`."
    with TemporaryDirectory() as folder:
        # Only the table has a published checksum: the zip around it is made on request.
        archive, fetched = Path(folder, "the download"), Path(folder, TABLE)
        try:
            pooch.HTTPDownloader(timeout=30)(url, archive, None)
            _unpack(archive, Path(folder))
        except (OSError, ValueError) as error:
            raise OSError(f"Could not fetch METABRIC: {str(error)[:200]}\n{remedy}") from None
        if not fetched.is_file() or pooch.file_hash(fetched) != TABLE_SHA256:
            raise OSError(
                f"The download is not the published table: its checksum differs. {remedy}"
            )
        with replacing(table) as draft:
            shutil.copyfile(fetched, draft)
    return table


def _from_folder(folder: Path, source: str) -> dict[str, Dataset]:
    for inner in folder, folder / "brca_metabric":
        expression = [inner / name for name in EXPRESSION if (inner / name).is_file()]
        if expression and (inner / CLINICAL).is_file():
            sheet, clinical = read_sheet(expression[0]), read_sheet(inner / CLINICAL)
            return {
                name: _finished(joined(sheet, *_prepared(clinical, label, ())))
                for name, label in STUDY_LABELS.items()
            }
    if (folder / TABLE).is_file():
        return _from_table(read_sheet(folder / TABLE))
    raise ValueError(f"{source} holds neither {TABLE} nor both {EXPRESSION[0]} and {CLINICAL}.")


def _from_table(sheet: Sheet) -> dict[str, Dataset]:
    if LAST_CLINICAL not in sheet.names:
        raise ValueError(
            f'{sheet.source} is not laid out as {TABLE} is: it has no "{LAST_CLINICAL}" column. '
            "For a table of your own, use `precompute far`."
        )
    after = sheet.names[sheet.find(LAST_CLINICAL) + 1 :]
    genes = tuple(name for name in after if not name.endswith("_mut"))
    return {
        name: _finished(labelled(*_prepared(sheet, label, genes)))
        for name, label in TABLE_LABELS.items()
    }


def _prepared(sheet: Sheet, label: str, genes: tuple[str, ...]) -> tuple[Sheet, Choice]:
    """Mends the source's spelling of "Positive", and drops the tumours that were not classified."""
    columns, place = list(sheet.columns), sheet.find(label)
    columns[place] = pc.replace_substring(columns[place], "Positve", "Positive")
    unclassified = ["NC"] if "NC" in texts(columns[place]) else []
    return replace(sheet, columns=columns), Choice(
        label, features=genes or ["*"], drop_classes=unclassified
    )


def _finished(data: Dataset) -> Dataset:
    # The 489-gene table writes its symbols in lower case.
    genes = [name.upper() if name.islower() else name for name in data.features]
    pam50 = set(PAM50.split())
    marked = tuple(at for at, gene in enumerate(genes) if gene in pam50)
    return replace(data, features=genes, marked=marked)


def _unpack(archive: Path, folder: Path) -> None:
    """Copy out the few files that are needed, under their own names and wherever they lie."""
    if not archive.is_file():
        raise FileNotFoundError(f"There is no file at {archive}.")
    try:
        for member, content in _members(archive):
            if (name := PurePosixPath(member).name) in (TABLE, CLINICAL, *EXPRESSION):
                with (folder / name).open("wb") as copy:
                    shutil.copyfileobj(content, copy)
    except tarfile.TarError, zipfile.BadZipFile, EOFError, zlib.error:
        raise ValueError(f"{archive.name} is damaged, or is not a zip or tar archive.") from None


def _members(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            yield from ((name, zipped.open(name)) for name in zipped.namelist())
        return
    with tarfile.open(archive) as tarred:
        for member in tarred:
            if member.isfile() and (content := tarred.extractfile(member)):
                yield member.name, content
        # gzip checks its checksum only at the very end, which tarfile does not read to.
        assert tarred.fileobj
        tarred.fileobj.read(1 << 20)
