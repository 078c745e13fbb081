"""A boundary is the line through its knots in x order. Class A lies below it."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from pywasm.limits import MAX_KNOTS
from pywasm.network import Floats, Labels

Knots = Sequence[tuple[float, float]]

EDGE = 10.0  # the square runs from -EDGE to EDGE both ways
SMALLEST_BEND = np.radians(1)  # a smaller turn cannot be seen


def check_knots(knots: Knots) -> list[tuple[float, float]]:
    """The knots in x order, or a ValueError that names the one at fault."""
    if not 2 <= len(knots) <= MAX_KNOTS:
        raise ValueError(f"A boundary needs 2 to {MAX_KNOTS} knots, not {len(knots)}.")
    ordered = sorted((float(x), float(y)) for x, y in knots)
    for x, y in ordered:
        if not (abs(x) <= EDGE and abs(y) <= EDGE):
            raise ValueError(
                f"The knot ({x:g}, {y:g}) is outside the square. Keep x and y between -10 and 10."
            )
    for (x, _), (next_x, _) in pairwise(ordered):
        if x == next_x:
            raise ValueError(f"Two knots share x = {x:g}. Move one of them sideways.")
    return ordered


def below(knots: Knots, points: Floats) -> Labels:
    """Which points lie below the boundary. Past its end knots, the boundary runs level."""
    xs, ys = zip(*check_knots(knots), strict=True)
    return np.asarray(points[:, 1] < np.interp(points[:, 0], xs, ys))


def count_bends(knots: Knots) -> int:
    """How often the boundary changes direction inside the square."""
    line = check_knots(knots)
    edge_to_edge = sorted({(-EDGE, line[0][1]), *line, (EDGE, line[-1][1])})
    run, rise = np.diff(edge_to_edge, axis=0).T
    return int(np.sum(np.abs(np.diff(np.arctan2(rise, run))) > SMALLEST_BEND))
