"""Find the modules that the lab's trimmed runtime leaves out, which the code page unpacks."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType


class Rest:
    """A folder on sys.path would not do: numpy.fft belongs to a package that lives elsewhere."""

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return PathFinder.find_spec(name, ["/".join([self.folder, *name.split(".")[:-1]])])


def import_from(folder: str) -> None:
    sys.meta_path.append(Rest(folder))
