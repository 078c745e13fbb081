"""Results on disk: versioned Parquet that says how it was made, and is whole or absent."""

import glob
import hashlib
import itertools
import json
import os
import platform
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout
from pydantic import BaseModel, ConfigDict

METADATA_KEY = b"manyfits"
LOCK = ".precompute.lock"

Settings = Mapping[str, Any]  # anything that JSON can hold


class Unusable(ValueError):
    """A result that is missing, damaged or in another format. Computing it again mends it."""


class Damaged(Unusable):
    """A file that cannot be read."""


class Foreign(Unusable):
    """A sound Parquet file that is not the result it is named after."""


class Provenance(BaseModel):
    """How a result was made. Only `settings` decides whether it is stale."""

    model_config = ConfigDict(frozen=True)

    format: str
    version: int
    settings: dict[str, Any]
    seconds: float  # spent computing, summed over cores
    device: str
    created: datetime
    versions: dict[str, str]


@dataclass(frozen=True)
class Stored:
    table: pa.Table
    provenance: Provenance


@dataclass(frozen=True)
class Format:
    """One kind of result. Raise `version` whenever its columns change."""

    name: str
    version: int

    def write(
        self,
        path: Path,
        table: pa.Table,
        settings: Settings,
        seconds: float,
        device: str = "cpu",
        keep_earlier: bool = False,
    ) -> Path | None:
        """With `keep_earlier`, a file at `path` is set aside, and the answer is its new name."""
        provenance = Provenance(
            format=self.name,
            version=self.version,
            settings=dict(settings),
            seconds=round(seconds, 1),
            device=device,
            created=datetime.now(UTC).replace(microsecond=0),
            versions=_versions(),
        )
        table = table.replace_schema_metadata({METADATA_KEY: provenance.model_dump_json()})
        with replacing(path) as draft:
            pq.write_table(
                table, draft, compression="zstd", use_dictionary=False, write_page_checksum=True
            )
            return set_aside(path) if keep_earlier and path.exists() else None

    def read(self, path: Path) -> Stored:
        """The result at `path`, or an `Unusable` error that says what is wrong with it."""
        if not path.is_file():
            raise Unusable(f"{path} is missing.")
        source = pa.BufferReader(path.read_bytes())
        try:
            table = pq.ParquetFile(source, page_checksum_verification=True).read()
            note = (table.schema.metadata or {}).get(METADATA_KEY)
            provenance = Provenance.model_validate_json(note) if note else None
        except (pa.ArrowException, OSError, ValueError) as error:
            raise Damaged(f"{path} is damaged.") from error
        if provenance is None or provenance.format != self.name:
            raise Foreign(f"{path} is not a Many Fits {self.name}.")
        if provenance.version != self.version:
            raise Unusable(f"{path} has format version {provenance.version}, not {self.version}.")
        return Stored(table, provenance)

    def is_fresh(self, path: Path, settings: Settings) -> bool:
        """Whether `path` holds a readable result of exactly these settings."""
        try:
            return same_settings(self.read(path).provenance.settings, settings)
        except Unusable:
            return False


def same_settings(stored: Settings | None, wanted: Settings) -> bool:
    """The staleness rule: a result is fresh while its own settings are the ones wanted.

    Settings name everything that decides the numbers: the data, the options and the recipe's
    version. Library versions, the machine and file times never make a result stale.
    """
    return stored is not None and fingerprint(stored) == fingerprint(wanted)


def fingerprint(settings: Settings) -> str:
    return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:20]


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` only once it is whole. Hold `locked`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise OSError(f"Could not write {path}: {cause}. Earlier results are kept.") from error
    finally:
        draft.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Rename fits.parquet to fits.old1.parquet, or to the next such name that is free."""
    names = (path.with_suffix(f".old{number}{path.suffix}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))


def set_aside_from(path: Path) -> list[Path]:
    """The files that `set_aside` has made of `path`."""
    return sorted(path.parent.glob(f"{glob.escape(path.stem)}.old*{path.suffix}"))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Create `folder` and keep other runs out of it. A killed run's lock dies with it."""
    if folder.is_file():
        raise NotADirectoryError(f"{folder} is a file. Name a folder for the results.")
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / LOCK, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise OSError(
            f"Another precompute is writing to {folder}. Run this again when it has finished."
        ) from None
    try:
        yield
    finally:
        lock.release()


def _versions() -> dict[str, str]:
    versions = {"python": platform.python_version()}
    for package in "manyfits", "numpy", "torch", "scikit-learn", "pyarrow":
        with suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    return versions
