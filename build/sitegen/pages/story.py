"""Joshua's story."""

from collections import Counter
from dataclasses import asdict

from pywasm import Sample, boundary_data
from pywasm.boundary import count_bends
from pywasm.network import count_parameters
from pywasm.seeds import start
from sitegen.assets import pack_floats, pack_sample
from sitegen.grid.cast import ATTEMPTS, outcomes_of, pick_cast
from sitegen.grid.shipping import cell_of, ship_cell, ship_task
from sitegen.pages import Inputs

POINTS_DRAWN = 900


def context(inputs: Inputs) -> dict[str, object]:
    course, fits = inputs.course, inputs.grid.fits
    cast, neurons = pick_cast(course, fits), course.story.neurons
    knots = course.boundaries[course.story.boundary].knots
    train = boundary_data(knots).train
    cell = cell_of(course, fits, neurons)
    outcomes = list(outcomes_of(cell, course.lesson.good_f1))
    counts, seeds = Counter(outcomes), len(outcomes)
    return {
        "cast": cast,
        "knots": knots,
        "points": len(train.labels),
        "bends": count_bends(knots),
        "parameters": count_parameters,
        "counts": counts,
        "seeds": seeds,
        "bad_luck": round((seeds / counts["line"]) ** ATTEMPTS),
        "data": {
            **asdict(cast),
            "task": ship_task(course, course.story.boundary),
            "sample": pack_sample(Sample(train.points[:POINTS_DRAWN], train.labels[:POINTS_DRAWN])),
            "starts": [
                pack_floats(start(fit.seed, neurons).weights)
                for fit in (cast.attempts[-1], cast.retry)
            ],
            "cell": ship_cell(inputs.assets, cell),
            "outcomes": outcomes,
        },
    }
