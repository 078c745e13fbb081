"""The home page."""

from dataclasses import asdict

import numpy as np

from sitegen.grid.cast import shown
from sitegen.grid.shipping import cell_of, ship_task
from sitegen.pages import Inputs

SEEDS_SHOWN = 60
TILES = 12


def context(inputs: Inputs) -> dict[str, object]:
    course, fits = inputs.course, inputs.grid.fits
    widths = sorted({course.story.neurons, max(course.grid.widths)})
    cells = [cell_of(course, fits, neurons).head(SEEDS_SHOWN) for neurons in widths]
    # The wall goes round all of these seeds, and opens where they differ most.
    opening = int(cells[0]["f1"].rolling(TILES).std().shift(1 - TILES).fillna(0).argmax())
    order = np.roll(np.arange(len(cells[0])), -opening)
    return {
        "fit_count": len(fits),
        "data": {
            "task": ship_task(course, course.story.boundary),
            "tiles": min(TILES, len(order)),
            "widths": [[asdict(fit) for fit in shown(cell.iloc[order])] for cell in cells],
        },
    }
