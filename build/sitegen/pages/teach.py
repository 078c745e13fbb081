"""The teacher's kit: its links and its answers follow the story's boundary in the grid."""

from functools import partial

import pandas as pd

from sitegen.grid import claims
from sitegen.grid.cast import pick_cast
from sitegen.grid.shipping import cell_of
from sitegen.links import lab_link
from sitegen.pages import Inputs

SEEDS_IN_THE_TABLE = 5  # of the exercise that is done on paper
PLAIN_LEAD = 0.0005  # in F1: easy to see in that table's four decimal places


def context(inputs: Inputs) -> dict[str, object]:
    course, fits = inputs.course, inputs.grid.fits
    knots = course.boundaries[course.story.boundary].knots
    _, found = claims.of_boundary(course, fits, course.story.boundary)
    cast = pick_cast(course, fits)
    cell = cell_of(course, fits, course.story.neurons)
    return {
        "lab": partial(lab_link, knots, epochs=course.grid.epochs),
        "bad": cast.attempts[0],
        "good": cast.retry,
        "found": found,
        "small": next(width for width in found.widths if width.neurons == course.story.neurons),
        "seeds": len(cell),
        "sure": claims.SURE,
        "table": _tempting_table(cell).to_dict("records"),
    }


def _tempting_table(cell: pd.DataFrame) -> pd.DataFrame:
    """The first few seeds in a row whose best on validation is plainly not their best on test."""
    for first in range(len(cell) - SEEDS_IN_THE_TABLE + 1):
        table = cell.iloc[first : first + SEEDS_IN_THE_TABLE]
        second, best = table.sort_values("validation_f1").tail(2).to_dict("records")
        leads = best["validation_f1"] - second["validation_f1"], table["f1"].max() - best["f1"]
        if min(leads) > PLAIN_LEAD:
            return table
    return cell.head(SEEDS_IN_THE_TABLE)
