"""The grid as the pages' scripts get it. site/src/grid/fits.ts has the matching types."""

import numpy as np
import pandas as pd

from precompute.formats.course import Course
from sitegen.assets import Assets, pack_floats


def ship_task(course: Course, boundary: str) -> dict[str, object]:
    """What a script needs to draw a boundary, and to link its fits to the lab."""
    knots = course.boundaries[boundary].knots
    return {"name": boundary, "knots": knots, "epochs": course.grid.epochs}


def ship_cell(assets: Assets, cell: pd.DataFrame) -> dict[str, object]:
    """One width's scores. Its seeds and weights go into a file, fetched when a fit is drawn."""
    weights = pack_floats(np.stack(cell["weights"].tolist()))
    return {
        "neurons": int(cell["neurons"].iloc[0]),
        "f1": cell["f1"].round(6).tolist(),
        "file": assets.add_json("fits", {"seeds": cell["seed"].tolist(), "weights": weights}),
    }


def story_cell(course: Course, fits: pd.DataFrame, neurons: int) -> pd.DataFrame:
    return fits[(fits["boundary"] == course.story.boundary) & (fits["neurons"] == neurons)]
