"""What the stored seeds show."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated

import pandas as pd
from pydantic import Field

from precompute.formats.sections import check_choice
from pywasm import boundary_data
from sitegen.assets import pack_sample
from sitegen.figures import Props, figure
from sitegen.grid import claims
from sitegen.grid.advice import fit_to_noise, train_for_longer
from sitegen.grid.cast import middle, shown
from sitegen.grid.reporting import BEST_OF, growing_comparisons, rival_widths
from sitegen.grid.shipping import cell_of, ship_cell, ship_task
from sitegen.pages import Inputs

MODULE = "seeds/figures.ts"

Picked = Annotated[str | None, "A boundary's name in course.yml. By default, the reader picks one."]
Named = Annotated[str, "A boundary's name in course.yml. By default, the story's."]
Rivals = Annotated[
    tuple[int, int] | None, "Two widths from the grid. By default, the story's and the next."
]


@figure(MODULE, wide=True)
def spread(inputs: Inputs, boundary: Picked = None) -> Props:
    """Every seed's score at every width. Picking a dot draws that fit."""
    return _boundaries(inputs, boundary, lambda _, cell: ship_cell(inputs.assets, cell))


@figure(MODULE, wide=True)
def match(inputs: Inputs, boundary: Picked = None) -> Props:
    """The best fit at a chosen width, beside the typical fit at the largest."""

    def fits(width: claims.Width, cell: pd.DataFrame) -> Props:
        [best] = shown(cell.iloc[[width.best]])
        return {"best": asdict(best), "typical": asdict(middle(cell, "f1"))}

    return _boundaries(inputs, boundary, fits)


@figure(MODULE, wide=True)
def tries(inputs: Inputs, boundary: Picked = None) -> Props:
    """The chance of a good fit in so many tries, and what a near certainty costs at each width."""
    return {"sure": claims.SURE, **_boundaries(inputs, boundary, lambda *_: {})}


@figure(MODULE, needs="lesson")
def longer(inputs: Inputs) -> Props:
    """Each seed's score after the usual training, joined to its score after much more."""
    course = inputs.course
    found = train_for_longer(course, inputs.grid)
    epochs = course.grid.epochs, course.lesson.longer.epochs
    good = course.lesson.good_f1
    return {"before": found.before, "after": found.after, "epochs": epochs, "good": good}


@figure(MODULE, wide=True, needs="lesson")
def noisy(inputs: Inputs) -> Props:
    """Accuracy on a few noisy training points and on new ones, as the network grows."""
    course = inputs.course
    name, wanted = course.story.boundary, course.lesson.noisy
    train = boundary_data(course.boundaries[name].knots, wanted.rows, wanted.noise).train
    return {
        "task": ship_task(course, name) | wanted.model_dump(exclude={"seeds"}),
        "widths": [asdict(width) for width in fit_to_noise(inputs.grid.noisy).widths],
        "points": pack_sample(train),
    }


@figure(MODULE)
def one_run(inputs: Inputs, boundary: Named = "", neurons: Rivals = None) -> Props:
    """Two widths get one run each, again and again, with a count of who wins."""
    return _contest(inputs, boundary, [(n, 1) for n in neurons or rival_widths(inputs.course)])


@figure(MODULE)
def best_of(
    inputs: Inputs,
    boundary: Named = "",
    neurons: Annotated[int | None, "A width from the grid. By default, the story's."] = None,
    tries: Annotated[int, Field(ge=2, le=100), "How many runs the best is taken from."] = BEST_OF,
) -> Props:
    """The best of several runs meets one run of the very same network."""
    width = neurons or inputs.course.story.neurons
    return _contest(inputs, boundary, [(width, 1), (width, tries)])


@figure(MODULE)
def comparison(inputs: Inputs, boundary: Named = "", neurons: Rivals = None) -> Props:
    """Two widths compared honestly, with a slider for the number of seeds."""
    course = inputs.course
    a, b = (cell_of(course, inputs.grid.fits, n, boundary) for n in neurons or rival_widths(course))
    found = growing_comparisons(a, b, course.lesson.good_f1)
    return {"comparisons": [asdict(each) for each in found]}


def _boundaries(
    inputs: Inputs, only: str | None, more: Callable[[claims.Width, pd.DataFrame], Props]
) -> Props:
    """Each boundary's findings, with `more` for each width."""
    course = inputs.course
    if only:
        check_choice("boundary", only, course.boundaries)
    boundaries = []
    for name in [only] if only else course.boundaries:
        fits, found = claims.of_boundary(course, inputs.grid.fits, name)
        cells = (cell for _, cell in fits.groupby("neurons"))
        widths = [{**asdict(w), **more(w, c)} for w, c in zip(found.widths, cells, strict=True)]
        places = {key: found.widths.index(getattr(found, key)) for key in ("small", "bigger")}
        boundaries.append(ship_task(course, name) | places | {"widths": widths})
    return {"boundaries": boundaries, "opening": only or course.story.boundary}


def _contest(inputs: Inputs, boundary: str, sides: list[tuple[int, int]]) -> Props:
    """Each side is a width, and the number of runs that it takes the best of."""
    course = inputs.course
    cells = [cell_of(course, inputs.grid.fits, neurons, boundary) for neurons, _ in sides]
    return {
        "task": ship_task(course, boundary or course.story.boundary),
        "sides": [
            {"cell": ship_cell(inputs.assets, cell), "runs": runs}
            for cell, (_, runs) in zip(cells, sides, strict=True)
        ],
    }
