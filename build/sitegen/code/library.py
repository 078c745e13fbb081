"""The files that the editor offers. Each is pywasm/plain.py, edited as site/code/ says."""

import inspect
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from pywasm import plain
from sitegen.project import find_root


@dataclass(frozen=True)
class Example:
    title: str
    about: str
    code: str


@dataclass(frozen=True)
class Exercise:
    title: str
    task: str
    hint: str
    code: str
    answer: str
    trains: bool = True  # whether Run also trains it from many seeds
    has_target: bool = False  # whether a share of those fits must be good


def folder() -> Path:
    return find_root() / "site/code"


def original() -> str:
    return inspect.getsource(plain)


def examples() -> dict[str, Example]:
    return {
        name: Example(each["title"], each["about"], _edit(original(), each["edits"], name))
        for name, each in _read("examples.yml").items()
    }


def exercises() -> dict[str, Exercise]:
    found = {}
    for name, each in _read("exercises.yml").items():
        base = examples()[each.pop("base")].code if "base" in each else each.pop("code", original())
        code = _edit(base, each.pop("edits", []), name)
        found[name] = Exercise(code=code, answer=_edit(code, each.pop("answer"), name), **each)
    return found


def _read(name: str) -> dict[str, Any]:
    return deepcopy(_parsed((folder() / name).read_bytes()))


@cache
def _parsed(text: bytes) -> dict[str, Any]:
    return dict(yaml.safe_load(text))


def _edit(code: str, edits: Iterable[Mapping[str, str]], name: str) -> str:
    for edit in edits:
        if code.count(edit["old"]) != 1:
            raise ValueError(
                f'"{name}" in {folder()} replaces {edit["old"]!r}, which is not in its code '
                "exactly once. Did pywasm/plain.py change?"
            )
        code = code.replace(edit["old"], edit["new"])
    return code
