"""What an editor needs in the browser. site/src/code/config.ts describes it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pywasm import data, limits
from pywasm.numbers import counted, percent
from pywasm.shapes import SHAPES
from sitegen.assets import Assets
from sitegen.bundles import esbuild
from sitegen.code import library, measure
from sitegen.pages import Inputs
from sitegen.project import find_root
from sitegen.runtime import Part, add_editor_runtime

MAX_SEEDS = 200  # each fit keeps its picture
TARGET = 0.9  # the share of good fits that counts as reliable
SETTINGS: Mapping[str, Any] = {
    "knots": measure.KNOTS,
    "rows": measure.ROWS,
    "noise": 0.0,
    "neurons": measure.NEURONS,
    "epochs": measure.EPOCHS,
    "seeds": measure.SEEDS,
}


def config(inputs: Inputs, settings: Mapping[str, Any], good: float) -> dict[str, Any]:
    boundaries = {name: each.knots for name, each in inputs.course.boundaries.items()}
    if measure.KNOTS not in boundaries.values():  # the examples were measured on it
        boundaries.setdefault(measure.BOUNDARY, measure.KNOTS)
    lab_parts: Any = inputs.python["parts"]
    return {
        "parts": lab_parts | _editor_parts(inputs.assets),
        "limits": {
            "knots": (2, limits.MAX_KNOTS),
            "rows": (limits.MIN_ROWS, data.ROWS),
            "noise": (0, limits.MAX_NOISE),
            "neurons": (1, limits.MAX_NEURONS),
            "epochs": (1, limits.MAX_EPOCHS),
            "seeds": (1, MAX_SEEDS),
        },
        "dataSeeds": {"points": data.POINTS_SEED, "noise": data.NOISE_SEED},
        "boundaries": [{"name": name, "knots": knots} for name, knots in boundaries.items()],
        "shapes": [
            {"name": name, "formula": shape.formula, "hole": shape.hole}
            for name, shape in SHAPES.items()
        ],
        "good": good,
        "settings": dict(settings),
    }


def example_docs() -> dict[str, dict[str, Any]]:
    """The unedited file, a place for code from a link or a file, and then the examples."""
    plain = library.original()
    examples = {
        "original": library.Example(
            "Original",
            "The whole trainer. Change any line, and press Run to see if it helps.",
            plain,
        ),
        "opened": library.Example(
            "Opened code",
            "Code from a link or a file. Your other edits are where you left them.",
            plain,
        ),
    } | library.examples()
    return {
        name: {"id": f"example={name}", "unchanged": plain} | vars(example)
        for name, example in examples.items()
    }


def exercise_doc(
    name: str, inputs: Inputs, settings: Mapping[str, Any], good: float, target: float = TARGET
) -> dict[str, Any]:
    exercise = library.exercises()[name]
    words = {
        "neurons": counted(settings["neurons"], "neuron"),
        "good": f"{good:g}",
        "target": percent(target),
    }
    return {
        "id": f"exercise={name}",
        "title": exercise.title.format_map(words),
        "about": exercise.task.format_map(words),
        "code": exercise.code,
        "unchanged": re.sub(r".*# your turn.*", "", exercise.code),  # so that line is marked
        "exercise": {
            "name": name,
            "hint": exercise.hint,
            "answer": exercise.answer if inputs.course.teach.answers else None,
            "trains": exercise.trains,
            "target": target if exercise.has_target else None,
            "settings": dict(settings),
        },
    }


@lru_cache(maxsize=1)  # once a build, however many figures need them
def _editor_parts(assets: Assets) -> dict[str, Part]:
    root = find_root()
    with TemporaryDirectory() as temporary:
        script = Path(temporary, "sandbox.js")
        entry = str(root / "site/src/code/sandbox/inside.ts")
        esbuild(root, entryPoints=[entry], outfile=str(script), format="esm")
        return add_editor_runtime(root, assets, script.read_bytes())
