"""Runs in Pyodide: repack the standard library and NumPy so that a worker starts quickly.

The modules that pywasm needs are kept as bytecode, in the two archives that every worker loads.
The other modules go, as source, into rest.zip, which only students' own code needs. The archives
are not compressed: the browser inflates far faster than Python does.
"""

import importlib
import importlib.util
import marshal
import re
import sys
import zipfile
from pathlib import Path

# With all that they import. Add a module here when pywasm comes to need it, even indirectly:
# np.percentile and np.unique import numpy.ma when they are called.
NEEDED = (
    *("dataclasses", "decimal", "json", "numbers", "_colorize"),
    *("numpy.ma", "numpy.random", "numpy.typing"),
)
# These only attach help texts, which the bytecode leaves out anyway.
EMPTIED = "numpy/_core/_add_newdocs.py", "numpy/_core/_add_newdocs_scalars.py"
# Tests, build tools, and what needs a network, a process or a terminal.
USELESS = re.compile(
    r"(.*/)?(tests|f2py|_pyinstaller|_examples|conftest|\w+_tests)\b"
    r"|(http|xml|xmlrpc|wsgiref|multiprocessing|pydoc_data|_pydatetime)\b"
    r"|(imaplib|smtplib|ftplib|poplib|mailbox|tarfile|_pyio|_pyodide|pyodide)\b"
    r"|encodings/(cp|mac|iso|koi)|_pyrepl/(?!pager|__init__)"
)
UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + b"\1" + bytes(11)  # no source to check against

Files = dict[str, bytes]


def repack(archive: str, folder: str, files: Files) -> Files:
    """Write the files that have been imported from `folder`, and return the other modules."""
    specs = [getattr(module, "__spec__", None) for module in sys.modules.values()]
    imported = {spec.origin for spec in specs if spec}  # a frozen module needs no file
    needed, rest = {}, {}
    for name, content in files.items():
        if f"{folder}/{name}" not in imported and not name.endswith("LICENSE.txt"):
            if name.endswith((".py", ".so")) and not USELESS.match(name):
                rest[name] = content
        elif name.endswith(".py"):
            source = b"" if name in EMPTIED else content
            code = compile(source, name, "exec", dont_inherit=True, optimize=2)
            needed[f"{name}c"] = UNCHECKED_HEADER + marshal.dumps(code)
        else:
            needed[name] = content
    write(archive, needed)
    return rest


def write(archive: str, files: Files) -> None:
    with zipfile.ZipFile(archive, "w") as packed:
        for name, content in sorted(files.items()):
            packed.writestr(zipfile.ZipInfo(name), content)  # undated, so its hash is steady


def main() -> None:
    for module in NEEDED:
        importlib.import_module(module)

    standard = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(standard) as library:
        files = {name: library.read(name) for name in library.namelist()}
    numpy = {str(path): path.read_bytes() for path in Path().glob("numpy*/**/*") if path.is_file()}
    rest = repack("python_stdlib.zip", standard, files)
    write("rest.zip", rest | repack("numpy.zip", str(Path.cwd()), numpy))


if __name__ == "__main__":
    main()
