"""The browser's libraries, installed from package-lock.json into the cache."""

import shutil
from pathlib import Path

from sitegen.project import cached, digest, run


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise FileNotFoundError(f"Building the site needs {name}. Install Node.js 26 or later.")


def install(root: Path) -> Path:
    """The node_modules folder for this project's lock file."""

    def make(folder: Path) -> None:
        npm = program("npm")
        print("Installing the browser's libraries (once)...")
        for name in "package.json", "package-lock.json":
            shutil.copy(root / name, folder)
        run("install the npm packages", npm, "ci", "--omit=dev", "--ignore-scripts", cwd=folder)

    return cached(f"npm-{digest((root / 'package-lock.json').read_bytes())}", make) / "node_modules"
