"""Run each example from many seeds, for the code page's prose: `python -m sitegen.code.measure`."""

import json
from dataclasses import asdict
from pathlib import Path

from pydantic import BaseModel

from pywasm.editor.worker import Problem, yours
from pywasm.recipe import RECIPE_VERSION
from sitegen.code import library
from sitegen.project import digest

# The page's default experiment. It is shorter than the lab's, since plain code is slower.
BOUNDARY = "zigzag"
KNOTS = [(-10.0, -7.0), (-4.0, 6.0), (3.0, -6.0), (10.0, 7.0)]
ROWS, NEURONS, EPOCHS, SEEDS, GOOD = 1000, 3, 150, 30, 0.97
PROBLEM = Problem({"kind": "boundary", "knots": KNOTS, "rows": ROWS}, NEURONS, EPOCHS)
MANY_SEEDS = 100


class Measured(BaseModel):
    made_from: str  # a digest of the code and the settings
    f1: list[float]  # on the test points, for seed 1, seed 2, and so on


def measured() -> dict[str, list[float]]:
    """The scores of "original" and of each example, or a ValueError if any are stale."""
    stored = _stored()
    if stale := [name for name, code in _versions().items() if not _fresh(stored.get(name), code)]:
        raise ValueError(
            f"{_path()} is stale for {', '.join(stale)}. Run `python -m sitegen.code.measure`."
        )
    return {name: stored[name].f1 for name in _versions()}


def main() -> None:
    stored, kept = _stored(), {}
    for name, code in _versions().items():
        if not _fresh(stored.get(name), code):
            print(f"Running {name} from {MANY_SEEDS} seeds...", flush=True)
            f1 = [yours(PROBLEM, code, seed)["f1"] for seed in range(1, MANY_SEEDS + 1)]
            stored[name] = Measured(made_from=_digest(code), f1=f1)
        kept[name] = stored[name].model_dump()
    _path().write_text(json.dumps(kept) + "\n", "utf-8")


def _versions() -> dict[str, str]:
    examples = {name: example.code for name, example in library.examples().items()}
    return {"original": library.original()} | examples


def _path() -> Path:
    return library.folder() / "measured.json"


def _stored() -> dict[str, Measured]:
    stored = json.loads(_path().read_bytes()) if _path().exists() else {}
    return {name: Measured(**each) for name, each in stored.items()}


def _fresh(stored: Measured | None, code: str) -> bool:
    return stored is not None and stored.made_from == _digest(code)


def _digest(code: str) -> str:
    return digest(json.dumps([code, asdict(PROBLEM), MANY_SEEDS, RECIPE_VERSION]).encode())


if __name__ == "__main__":
    main()
