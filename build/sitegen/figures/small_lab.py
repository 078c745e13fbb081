"""A small lab. It is the lab itself, in a frame on another page."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from precompute.formats.course import Epochs, SeedCount, Widths
from precompute.formats.sections import check_choice
from pywasm.boundary import check_knots
from pywasm.limits import MAX_FITS
from pywasm.shapes import SHAPES
from sitegen.figures import Props, figure
from sitegen.links import lab_link
from sitegen.pages import Inputs

WHOLE_HEIGHT = 630  # the panels of "Go further" size themselves by the frame, so it cannot fit them
_ONE_OR_MORE = BeforeValidator(lambda given: [given] if isinstance(given, int) else given)


@figure("small-lab/Lab.tsx", wide=True, card=False)
def lab(
    inputs: Inputs,
    boundary: Annotated[
        str | list[tuple[float, float]] | None,
        "A boundary's name in course.yml, a shape such as circle, or a list of [x, y] knots.",
    ] = None,
    neurons: Annotated[Widths | None, _ONE_OR_MORE, "The widths to fit, such as [2, 6]."] = None,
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
    height: Annotated[
        int | None, Field(ge=200), "The frame's height in pixels, if it is not to fit the lab."
    ] = None,
) -> Props:
    """The lab itself, in a frame. Readers train in it without leaving your page."""
    course = inputs.course
    if not course.has("lab"):
        raise ValueError(f'It frames the lab. Add "lab" to the chapters in {course.path}.')
    fields = {"neurons": neurons, "replicates": replicates, "epochs": epochs, "show": show}
    knots = None
    if isinstance(boundary, str):
        check_choice("boundary", boundary, [*course.boundaries, *SHAPES])
        knots = course.boundaries[boundary].knots if boundary in course.boundaries else None
        link = (link or {}) | ({} if knots else {"shape": boundary})
    elif boundary is not None:
        knots = check_knots(boundary)
    if len(neurons or course.lab.neurons) * (replicates or course.lab.replicates) > MAX_FITS:
        raise ValueError(f"The lab holds at most {MAX_FITS:,} fits. Ask for fewer replicates.")
    if height is None and (show is None or "panels" in show):
        height = WHOLE_HEIGHT
    # The page reads `embed`, so it stays outside a link that hides its seed.
    return {"link": f"{lab_link(knots, **fields | (link or {}))}&embed=1", "height": height}
