"""Where the generator's inputs and caches are, in a checkout or an installed package."""

import hashlib
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from precompute.formats.course import find_site


def find_root() -> Path:
    """The folder that holds site/, mkdocs.yml and the npm files."""
    root = find_site().resolve().parent
    for name in "mkdocs.yml", "package.json", "package-lock.json":
        if not (root / name).is_file():
            raise FileNotFoundError(f"{root} has a site folder but no {name}. Copy it there too.")
    return root


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """A folder in the user's cache, which `make` fills once. It is whole or absent."""
    folder = user_cache_path("manyfits", ensure_exists=True) / name
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            draft = folder.with_name(f"{name}.draft")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            make(draft)
            draft.rename(folder)
    return folder


def run(purpose: str, *command: str | Path, cwd: Path, given: str = "") -> str:
    """Run a program and return what it prints, or fail with what it said."""
    done = subprocess.run(command, cwd=cwd, input=given, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise OSError(f"Could not {purpose}:\n{(done.stderr or done.stdout).strip()}")
    return done.stdout
