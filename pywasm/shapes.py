"""Data that no line through knots can describe."""

from dataclasses import dataclass

import numpy as np

from pywasm.data import ROWS, Dataset, square_data
from pywasm.holes import Box, Gap, Hole, gap_hole
from pywasm.network import Floats


@dataclass(frozen=True)
class Shape:
    """The formula is text, so that an exported script runs the very same one."""

    formula: str  # of `np`, `x` and `y`; positive where the class is A
    hole: Hole = ()

    def __call__(self, x: Floats, y: Floats) -> Floats:
        return np.asarray(eval(self.formula, {"np": np, "x": x, "y": y}))


SHAPES = {
    "circle": Shape("7 - np.hypot(x, y)"),
    "xor": Shape("x * y"),
    "spiral": Shape("np.sin(np.arctan2(y, x) - np.hypot(x, y) / 2)"),
    # Only two opposite corners have points. The class depends on x, but y would do as well.
    "corners": Shape("x", hole=(Box(-10, 3, -3, 10), Box(-3, 10, -10, 3))),
}


def shape_data(shape: str, rows: int = ROWS, noise: float = 0.0, gap: Gap | None = None) -> Dataset:
    if shape not in SHAPES:
        raise ValueError(f'There is no shape "{shape}". Choose from {", ".join(SHAPES)}.')
    chosen = SHAPES[shape]
    return square_data(
        lambda points: chosen(*points.T) > 0, rows, noise, chosen.hole + gap_hole(gap)
    )
