"""Where the generator's inputs and caches are, in a checkout or an installed package."""

import hashlib
import json
import shutil
import subprocess
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from precompute.formats.course import installed_site

CHECKSUMS = ".checksums.json"


def find_root() -> Path:
    """The folder with site/src, mkdocs.yml and the npm files: this one, or the installed one."""
    root = Path.cwd() if Path("site/src").is_dir() else installed_site().parent
    for name in "mkdocs.yml", "package.json", "package-lock.json":
        if not (root / name).is_file():
            raise FileNotFoundError(f"{root} has a site folder but no {name}. Copy it there too.")
    return root


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """A folder in the user's cache, which `make` fills once, and again if it gets damaged."""
    folder = user_cache_path("manyfits", ensure_exists=True) / name
    with FileLock(f"{folder}.lock"):
        if not _is_whole(folder):
            draft = folder.with_name(f"{name}.draft")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            make(draft)
            files = (path for path in draft.rglob("*") if path.is_file())
            checksums = {str(path.relative_to(draft)): _checksum(path) for path in files}
            (draft / CHECKSUMS).write_text(json.dumps(checksums), "utf-8")
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
    return folder


def _is_whole(folder: Path) -> bool:
    try:
        checksums = json.loads((folder / CHECKSUMS).read_bytes())
        return all(_checksum(folder / name) == wanted for name, wanted in checksums.items())
    except OSError, ValueError:
        return False


def _checksum(path: Path) -> int:
    status = path.stat()
    return _crc(path, status.st_size, status.st_mtime_ns)


@cache  # a build asks for some folders several times, and `serve` builds again and again
def _crc(path: Path, size: int, modified: int) -> int:
    return zlib.crc32(path.read_bytes())


def run(purpose: str, *command: str | Path, cwd: Path, given: str = "") -> str:
    """Run a program and return what it prints, or fail with what it said."""
    done = subprocess.run(command, cwd=cwd, input=given, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise OSError(f"Could not {purpose}:\n{(done.stderr or done.stdout).strip()}")
    return done.stdout
