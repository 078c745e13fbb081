"""A small lab. It is the lab itself, in a frame on another page."""

from typing import Annotated

from pydantic import Field

from precompute.formats.course import Epochs, SeedCount, Widths
from precompute.formats.sections import check_choice
from pywasm.boundary import check_knots
from sitegen.figures import Props, figure
from sitegen.links import lab_link
from sitegen.pages import Inputs


@figure("small-lab/Lab.tsx", wide=True, card=False)
def lab(
    inputs: Inputs,
    boundary: Annotated[
        str | list[tuple[float, float]] | None,
        "A boundary's name in course.yml, or a list of [x, y] knots. By default, the lab's.",
    ] = None,
    neurons: Annotated[Widths | None, "The widths to fit, such as [2, 6]."] = None,
    replicates: Annotated[SeedCount | None, "How many seeds to fit at each width."] = None,
    epochs: Annotated[Epochs | None, "How long each fit trains."] = None,
    show: Annotated[
        tuple[str, ...] | None,
        "The parts to show, by their names in a lab link. Write show=none for the whole lab.",
    ] = ("neurons", "fit", "spread", "selected"),
    link: Annotated[
        dict[str, object] | None,
        'Any other fields of a lab link, such as {"noise": 0.1, "panel": "overlay"}.',
    ] = None,
    height: Annotated[int, Field(ge=200), "The frame's height, in pixels."] = 630,
) -> Props:
    """The lab itself, in a frame. Readers train in it without leaving your page."""
    course = inputs.course
    if not course.has("lab"):
        raise ValueError(f'It frames the lab. Add "lab" to the chapters in {course.path}.')
    if isinstance(boundary, str):
        check_choice("boundary", boundary, course.boundaries)
        boundary = course.boundaries[boundary].knots
    given = {"neurons": neurons, "replicates": replicates, "epochs": epochs, "show": show}
    fields = {name: value for name, value in (given | (link or {})).items() if value is not None}
    knots = None if boundary is None else check_knots(boundary)
    # The page reads `embed`, so it stays outside a link that hides its seed.
    return {"link": f"{lab_link(knots, **fields)}&embed=1", "height": height}
