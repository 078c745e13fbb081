"""Runs in Pyodide: repack the standard library and NumPy so that a worker starts quickly.

Only the modules that pywasm needs are kept, as bytecode. The archives are not compressed: the
browser inflates far faster than Python does.
"""

import importlib
import importlib.util
import marshal
import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path

# With all that they import. Add a module here when pywasm comes to need it, even indirectly:
# np.percentile and np.unique import numpy.ma when they are called.
NEEDED = "dataclasses", "json", "numbers", "numpy.ma", "numpy.random", "numpy.typing", "_colorize"
UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + b"\1" + bytes(11)  # no source to check against


def repack(archive: str, folder: str, files: Iterable[tuple[str, bytes]]) -> None:
    imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with zipfile.ZipFile(archive, "w") as packed:
        for name, content in sorted(files):
            if f"{folder}/{name}" in imported or name.endswith("LICENSE.txt"):
                if name.endswith(".py"):
                    code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                    name, content = f"{name}c", UNCHECKED_HEADER + marshal.dumps(code)
                packed.writestr(zipfile.ZipInfo(name), content)  # undated, so its hash is steady


def main() -> None:
    for module in NEEDED:
        importlib.import_module(module)

    standard = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(standard) as library:
        repack("python_stdlib.zip", standard, ((n, library.read(n)) for n in library.namelist()))

    numpy = (path for path in Path().glob("numpy*/**/*") if path.is_file())
    repack("numpy.zip", str(Path.cwd()), [(str(path), path.read_bytes()) for path in numpy])


if __name__ == "__main__":
    main()
