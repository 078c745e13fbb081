"""The lab: its limits and defaults from pywasm, and stored fits for each preset."""

from dataclasses import asdict
from typing import Any

import numpy as np

from precompute.formats.course import MAX_SEEDS
from pywasm import Adam, boundary_data, data, far, limits
from pywasm.boundary import EDGE, SMALLEST_BEND
from pywasm.shapes import SHAPES
from sitegen.assets import pack_floats
from sitegen.grid.shipping import ship_fits
from sitegen.pages import Inputs

STORED_SEEDS = 50  # a width, unless the lab opens on more


def context(inputs: Inputs) -> dict[str, Any]:
    course = inputs.course
    grid_x, grid_y = np.meshgrid(*[np.linspace(-EDGE, EDGE, 100, dtype=np.float32)] * 2)
    return {
        "data": {
            "python": inputs.python,
            "limits": {
                "knots": limits.MAX_KNOTS,
                "neurons": limits.MAX_NEURONS,
                "fits": limits.MAX_FITS,
                "epochs": limits.MAX_EPOCHS,
                "seed": limits.MAX_SEED,
                "drawnSeed": MAX_SEEDS,
                "tableRows": limits.MAX_TABLE_ROWS,
                "fewestRows": limits.MIN_ROWS,
                "rows": data.ROWS,
                "noise": limits.MAX_NOISE,
                "minGap": limits.MIN_GAP,
                "maxGap": limits.MAX_GAP,
                "maxPush": limits.MAX_PUSH,
                "smallestBend": SMALLEST_BEND,
            },
            "dataSeeds": {"points": data.POINTS_SEED, "noise": data.NOISE_SEED},
            "adam": asdict(Adam()),
            "far": far.SETTINGS,
            "goodScore": course.lesson.good_f1,
            "epochs": course.grid.epochs,
            "widths": course.grid.widths,
            "opening": course.lab.model_dump(),
            "presets": [
                {"name": name, "knots": boundary.knots, "stored": _stored_fits(inputs, name)}
                for name, boundary in course.boundaries.items()
            ],
            "shapes": [
                {
                    "name": name,
                    "field": pack_floats(shape(grid_x, grid_y).round(2)),
                    "formula": shape.formula,
                    "hole": shape.hole,
                }
                for name, shape in SHAPES.items()
            ],
        }
    }


def _stored_fits(inputs: Inputs, boundary: str) -> str:
    """The address of a preset's first few fits at each width, and its test points."""
    fits = inputs.grid.fits
    first = fits[fits["boundary"] == boundary].groupby("neurons")
    first_fits = first.head(max(STORED_SEEDS, inputs.course.lab.replicates))
    test = boundary_data(inputs.course.boundaries[boundary].knots).test
    return ship_fits(inputs.assets, first_fits, test)
