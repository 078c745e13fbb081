"""Python in an editor. These are the code page's workbench and its exercises."""

import json
from typing import Annotated, Any

from pydantic import Field

from precompute.formats.course import Epochs, Whole, Width
from precompute.formats.sections import check_choice
from pywasm.boundary import check_knots
from pywasm.data import ROWS, boundary_data
from pywasm.limits import MAX_NOISE, MIN_ROWS
from pywasm.shapes import SHAPES
from sitegen.code import library, measure
from sitegen.code.config import MAX_SEEDS, SETTINGS, TARGET, config, example_docs, exercise_doc
from sitegen.figures import Props, figure
from sitegen.pages import Inputs
from sitegen.project import digest

Boundary = Annotated[
    str | list[tuple[float, float]] | None,
    "A boundary's name in course.yml, a shape such as circle, or a list of [x, y] knots.",
]
Neurons = Annotated[Width, "The width of the network."]
Length = Annotated[Epochs, "How long each fit trains."]
Rows = Annotated[Whole, Field(ge=MIN_ROWS, le=ROWS), "How many training points there are."]
Noise = Annotated[float, Field(ge=0, le=MAX_NOISE), "The chance that a training label is flipped."]
Seeds = Annotated[Whole, Field(ge=1, le=MAX_SEEDS), "How many seeds Run trains from."]
Good = Annotated[float, Field(gt=0, le=1), "A fit with at least this F1 is good."]


@figure("code/figures.tsx", wide=True, card=False)
def code_editor(
    inputs: Inputs,
    example: Annotated[str, "The example to open, such as tanh or sgd."] = "original",
    boundary: Boundary = None,
    neurons: Neurons = measure.NEURONS,
    epochs: Length = measure.EPOCHS,
    rows: Rows = measure.ROWS,
    noise: Noise = 0.0,
    seeds: Seeds = measure.SEEDS,
    good: Good = measure.GOOD,
) -> Props:
    """The trainer in an editor. Run trains the reader's version beside the original."""
    check_choice("example", example, ["original", *library.examples()])
    settings = _settings(
        inputs, boundary, neurons=neurons, epochs=epochs, rows=rows, noise=noise, seeds=seeds
    )
    return _props(inputs, example_docs()[example], settings, good)


@figure("code/figures.tsx", wide=True, card=False)
def code_exercise(
    inputs: Inputs,
    exercise: Annotated[str, "One of seed, relu, momentum, choose and reliable."] = "relu",
    task: Annotated[str | None, "Your own wording of the task."] = None,
    hint: Annotated[str | None, "Your own hint."] = None,
    boundary: Boundary = None,
    neurons: Neurons = measure.NEURONS,
    epochs: Length = measure.EPOCHS,
    rows: Rows = measure.ROWS,
    noise: Noise = 0.0,
    seeds: Seeds = measure.SEEDS,
    good: Good = measure.GOOD,
    target: Annotated[
        float, Field(gt=0, le=1), "For reliable, the share of fits that must be good."
    ] = TARGET,
) -> Props:
    """One of the code page's exercises, with its hint. Run checks the reader's answer."""
    check_choice("exercise", exercise, library.exercises())
    settings = _settings(
        inputs, boundary, neurons=neurons, epochs=epochs, rows=rows, noise=noise, seeds=seeds
    )
    doc = exercise_doc(exercise, inputs, settings, good, target)
    doc["about"] = task or doc["about"]
    doc["exercise"]["hint"] = hint or doc["exercise"]["hint"]
    return _props(inputs, doc, settings, good)


def _settings(inputs: Inputs, boundary: Boundary, **numbers: Any) -> dict[str, Any]:
    settings, boundaries = {**SETTINGS, **numbers}, inputs.course.boundaries
    if isinstance(boundary, str):
        check_choice("boundary", boundary, [*boundaries, *SHAPES])
        if boundary not in boundaries:
            return settings | {"shape": boundary}
        boundary = boundaries[boundary].knots
    if boundary is not None:
        settings["knots"] = check_knots(boundary)
    boundary_data(settings["knots"], settings["rows"])  # refuses data with only one class
    return settings


def _props(inputs: Inputs, doc: dict[str, Any], settings: dict[str, Any], good: float) -> Props:
    # Two figures on a page keep their edits apart, unless they are the same in every way.
    own_id = f"{doc['id']}:{digest(json.dumps(settings).encode())}"
    return {"config": config(inputs, settings, good), "doc": doc | {"id": own_id}}
