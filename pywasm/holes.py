"""A hole is a part of the square that has no data, so nothing tells a fit what to say there."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pywasm.boundary import EDGE
from pywasm.limits import MAX_GAP, MIN_GAP
from pywasm.network import Floats, Labels


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float


Hole = tuple[Box, ...]  # the boxes may overlap, and include their edges
Gap = Sequence[float]  # the x at which a gap starts, and the x at which it ends


def gap_hole(gap: Gap | None) -> Hole:
    """A gap is a hole that runs from the bottom of the square to the top."""
    if gap is None:
        return ()
    if len(gap) != 2 or not -EDGE <= gap[0] < gap[1] <= EDGE:
        raise ValueError("A gap needs two values of x from -10 to 10, with the smaller first.")
    left, right = gap
    if not MIN_GAP <= round(right - left, 6) <= MAX_GAP:
        raise ValueError(f"A gap must be {MIN_GAP:g} to {MAX_GAP:g} wide, not {right - left:g}.")
    return (Box(left, right, -EDGE, EDGE),)


def in_hole(hole: Hole, points: Floats) -> Labels:
    x, y = points.T
    inside = np.zeros(len(points), bool)
    for left, right, bottom, top in hole:
        inside |= (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
    return inside
