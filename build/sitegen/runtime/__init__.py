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
PYODIDE_FILES = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"


class Part(TypedDict):
    url: str
    bytes: int


def add_runtime(root: Path, assets: Assets) -> dict[str, Part]:
    """Add every file that a worker needs, gzipped, since not every host would do it."""
    sources = {
        f"pywasm/{path.name}": path.read_text("utf-8")
        for path in sorted(Path(pywasm.__file__).parent.glob("*.py"))
    }
    files = {path.stem: path.read_bytes() for path in sorted(_prepare(root).glob("*.gz"))}
    files["pywasm.json"] = gzip.compress(json.dumps(sources).encode(), mtime=0)
    # Not ".gz", which some hosts would unpack on the way.
    return {
        name: Part(url=assets.add(f"python/{name}.bin", content), bytes=len(content))
        for name, content in files.items()
    }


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


def _prepare(root: Path) -> Path:
    pyodide = npm.install(root) / "pyodide"

    def make(folder: Path) -> None:
        print("Preparing Python for the browser (once)...")
        node, script = npm.program("node"), HERE / "precompile.mjs"
        run("precompile Python", node, script, pyodide, numpy_wheel(), folder, cwd=folder)
        for path in *folder.glob("*.zip"), *(pyodide / name for name in PYODIDE_FILES):
            (folder / f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))

    recipe = pyodide / "package.json", *sorted(HERE.glob("*.*"))
    return cached(f"runtime-{digest(*(path.read_bytes() for path in recipe))}", make)
