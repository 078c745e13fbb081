"""The teacher's kit: its links and its answers follow the story's boundary in the grid."""

from pywasm.boundary import count_bends
from sitegen.grid import claims
from sitegen.grid.cast import pick_cast
from sitegen.grid.shipping import cell_of
from sitegen.pages import Inputs

SEEDS_IN_THE_TABLE = 5  # of the exercise that is done on paper


def context(inputs: Inputs) -> dict[str, object]:
    course, fits = inputs.course, inputs.grid.fits
    knots = course.boundaries[course.story.boundary].knots
    own = fits[fits["boundary"] == course.story.boundary]
    found = claims.find(own, course.lesson.good_f1, count_bends(knots))
    cast = pick_cast(course, fits)
    bad, good = cast.attempts[0], cast.retry
    cell = cell_of(course, fits, course.story.neurons)
    return {
        "knots": knots,
        "bad": bad,
        "good": good,
        "a_dozen": list(dict.fromkeys([bad.seed, good.seed, *cell["seed"].tolist()]))[:12],
        "found": found,
        "small": next(width for width in found.widths if width.neurons == course.story.neurons),
        "seeds": len(cell),
        "sure": claims.SURE,
        "table": cell.head(SEEDS_IN_THE_TABLE).to_dict("records"),
    }
