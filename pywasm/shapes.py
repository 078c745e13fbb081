"""Boundaries that no line through knots can draw. Each is positive where the class is A."""

import numpy as np

from pywasm.data import ROWS, Dataset, square_data
from pywasm.network import Floats


def circle(x: Floats, y: Floats) -> Floats:
    return np.asarray(7 - np.hypot(x, y))


def xor(x: Floats, y: Floats) -> Floats:
    return np.asarray(x * y)


def spiral(x: Floats, y: Floats) -> Floats:
    return np.asarray(np.sin(np.arctan2(y, x) - np.hypot(x, y) / 2))


SHAPES = {shape.__name__: shape for shape in (circle, xor, spiral)}


def shape_data(shape: str, rows: int = ROWS, noise: float = 0.0) -> Dataset:
    if shape not in SHAPES:
        raise ValueError(f'There is no shape "{shape}". Choose from {", ".join(SHAPES)}.')
    return square_data(lambda points: SHAPES[shape](*points.T) > 0, rows, noise)
