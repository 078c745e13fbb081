"""Move a finished site into its folder, so that the folder is a working site at every moment."""

import filecmp
import shutil
from pathlib import Path

from filelock import FileLock

from precompute.formats.store import replacing

MANIFEST = ".manyfits-files"  # what we wrote, and so all that we may replace or delete
LOCK = ".manyfits.lock"


def publish(built: Path, out: Path) -> None:
    if out.is_file():
        raise NotADirectoryError(f"{out} is a file. Name a folder for the site.")
    out.mkdir(parents=True, exist_ok=True)
    with FileLock(out / LOCK):
        manifest = out / MANIFEST
        old = set(manifest.read_text("utf-8").splitlines()) if manifest.is_file() else set()
        new = {path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file()}
        changed = {name for name in new if not _same(built / name, out / name)}
        if foreign := sorted(name for name in changed - old if (out / name).exists()):
            raise FileExistsError(
                f"{out / foreign[0]} was not written by Many Fits, and the site would replace it. "
                "Move it, or choose another --out."
            )

        _record(manifest, old | new)
        # Assets have hashed names, so old and new lie side by side until every page has moved on.
        for name in sorted(changed, key=lambda name: name.endswith(".html")):
            with replacing(out / name) as draft:
                shutil.copyfile(built / name, draft)
        for name in old - new:
            if (out / name).resolve().is_relative_to(out.resolve()):
                (out / name).unlink(missing_ok=True)
        _record(manifest, new)


def _same(built: Path, published: Path) -> bool:
    return published.is_file() and filecmp.cmp(built, published, shallow=False)


def _record(manifest: Path, names: set[str]) -> None:
    with replacing(manifest) as draft:
        draft.write_text("\n".join(sorted(names)), "utf-8")
