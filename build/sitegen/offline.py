"""The service worker, with its list of files to store. site/src/offline/worker.ts is its code."""

import base64
import hashlib
import json
import re
from pathlib import Path
from urllib.parse import quote

from sitegen.bundles import esbuild
from sitegen.project import digest

WORKER = "offline.js"  # at the site's root, since a worker serves only the addresses below its own
HASHED = re.compile(r"assets/.*[-.]([0-9a-f]{8,12}|[0-9A-Z]{8})\.[\w.]+")
LARGEST_OWN_FILE = 5_000_000  # bytes. A teacher's video is not forced on every reader.


def site_version(stage: Path) -> str:
    """A hash of all that MkDocs is about to build."""
    files = sorted(path for path in stage.rglob("*") if path.is_file())
    names = (path.relative_to(stage).as_posix().encode() for path in files)
    return digest(*names, *(path.read_bytes() for path in files))


def add_service_worker(root: Path, built: Path, version: str) -> None:
    files = sorted(path.relative_to(built).as_posix() for path in built.rglob("[!.]*.*"))
    entries = [entry for name in files if (entry := _entry(name, built / name))]
    # The largest files come last, so that a short visit at least stores every page.
    entries.sort(key=lambda entry: str(entry["url"]).startswith("assets/python/"))
    esbuild(
        root,
        entryPoints=["site/src/offline/worker.ts"],
        outfile=str(built / WORKER),
        define={"FILES": json.dumps(entries), "VERSION": json.dumps(version)},
    )


def _entry(name: str, path: Path) -> dict[str, str | None] | None:
    """A file, as Workbox lists it. Its integrity keeps a stale or cut copy out of the store."""
    hashed = HASHED.fullmatch(name)
    ours = hashed or name.endswith("index.html")
    if path.is_dir() or not (ours or path.stat().st_size <= LARGEST_OWN_FILE):
        return None
    if name.startswith("assets/python/"):  # gzip checks these, as they stream in
        return {"url": quote(name), "revision": None}
    checksum = base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
    revision = None if hashed else digest(checksum.encode())
    return {"url": quote(name), "revision": revision, "integrity": f"sha256-{checksum}"}
