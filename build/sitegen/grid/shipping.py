"""The grid as the pages' scripts get it. site/src/grid/ has the matching types."""

import numpy as np
import pandas as pd

from precompute.formats.course import Course
from precompute.formats.sections import check_choice
from pywasm import Sample
from sitegen.assets import Assets, pack_floats, pack_sample


def ship_task(course: Course, boundary: str) -> dict[str, object]:
    """What a script needs to draw a boundary, and to link its fits to the lab."""
    knots = course.boundaries[boundary].knots
    return {"name": boundary, "knots": knots, "epochs": course.grid.epochs}


def ship_fits(assets: Assets, fits: pd.DataFrame, test: Sample | None = None) -> str:
    """The address of a file with these fits' seeds and weights, for site/src/grid/stored.ts."""
    widths = [
        {
            "neurons": int(cell["neurons"].iloc[0]),
            "seeds": cell["seed"].tolist(),
            "weights": pack_floats(np.stack(cell["weights"].tolist())),
        }
        for _, cell in fits.groupby("neurons")
    ]
    return assets.add_json("fits", {"widths": widths, "test": test and pack_sample(test)})


def ship_cell(assets: Assets, cell: pd.DataFrame) -> dict[str, object]:
    """One width's scores. Its seeds and weights go into a file, fetched when a fit is drawn."""
    return {
        "neurons": int(cell["neurons"].iloc[0]),
        "f1": cell["f1"].round(6).tolist(),
        "file": ship_fits(assets, cell),
    }


def cell_of(course: Course, fits: pd.DataFrame, neurons: int, boundary: str = "") -> pd.DataFrame:
    """Every seed's fit at one width, on the story's boundary unless another is named."""
    boundary = boundary or course.story.boundary
    check_choice("boundary", boundary, course.boundaries)
    if neurons not in course.grid.widths:
        raise ValueError(f"{neurons} is not in grid.widths. Add it, or choose another width.")
    return fits[(fits["boundary"] == boundary) & (fits["neurons"] == neurons)]
