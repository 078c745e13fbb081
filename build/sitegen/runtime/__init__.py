"""The self-hosted Python runtime: Pyodide and NumPy, trimmed, precompiled and compressed."""

import gzip
import json
import sys
from pathlib import Path
from typing import TypedDict

import pywasm
from sitegen import npm
from sitegen.assets import Assets
from sitegen.project import cached, digest, run

HERE = Path(__file__).parent
PYODIDE_FILES = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
EDITOR = "pywasm/plain.py", "pywasm/editor/"


class Part(TypedDict):
    url: str
    bytes: int


def add_runtime(root: Path, assets: Assets) -> dict[str, Part]:
    """Add every file that a worker needs, gzipped, since not every host would do it."""
    files = {path.stem: path.read_bytes() for path in sorted(_prepare(root).glob("*.gz"))}
    del files["rest.zip"]
    files["pywasm.json"] = _sources(for_editor=False)
    return _add(assets, files)


def add_editor_runtime(root: Path, assets: Assets, script: bytes) -> dict[str, Part]:
    """Add what students' own code needs besides: the rest of Python, and a worker's `script`."""
    rest = (_prepare(root) / "rest.zip.gz").read_bytes()
    files = {"rest.zip": rest, "editor.json": _sources(for_editor=True)}
    return _add(assets, files | {"sandbox.js": gzip.compress(script, mtime=0)})


def numpy_wheel() -> Path:
    def download(folder: Path) -> None:
        run(
            "download NumPy for the browser",
            *(sys.executable, "-m", "pip", "download", "-r", HERE / "numpy.txt", "--no-deps"),
            *("--only-binary=:all:", "--python-version=3.14"),
            "--platform=pyemscripten_2026_0_wasm32",
            cwd=folder,
        )

    return next(
        cached(f"numpy-{digest((HERE / 'numpy.txt').read_bytes())}", download).glob("*.whl")
    )


def _add(assets: Assets, files: dict[str, bytes]) -> dict[str, Part]:
    # Not ".gz", which some hosts would unpack on the way.
    return {
        name: Part(url=assets.add(f"python/{name}.bin", content), bytes=len(content))
        for name, content in files.items()
    }


def _sources(for_editor: bool) -> bytes:
    package = Path(pywasm.__file__).parent
    sources = {
        name: path.read_text("utf-8")
        for path in sorted(package.rglob("*.py"))
        if (name := path.relative_to(package.parent).as_posix()).startswith(EDITOR) == for_editor
    }
    return gzip.compress(json.dumps(sources).encode(), mtime=0)


def _prepare(root: Path) -> Path:
    pyodide = npm.install(root) / "pyodide"

    def make(folder: Path) -> None:
        print("Preparing Python for the browser (once)...")
        node, script = npm.program("node"), HERE / "precompile.mjs"
        run("precompile Python", node, script, pyodide, numpy_wheel(), folder, cwd=folder)
        for path in *folder.glob("*.zip"), *(pyodide / name for name in PYODIDE_FILES):
            (folder / f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
        # No package is ever installed, so the lock file needs no list of them.
        lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
        short = gzip.compress(json.dumps(lock).encode(), mtime=0)
        (folder / "pyodide-lock.json.gz").write_bytes(short)

    recipe = pyodide / "package.json", *sorted(HERE.glob("*.*"))
    return cached(f"runtime-{digest(*(path.read_bytes() for path in recipe))}", make)
