"""Soft ranks."""

import numpy as np

from sitegen.figures import Props, figure
from sitegen.pages import Inputs

RIVALS = 0.2, 0.4, 0.6, 0.8
STRENGTH = 0.07  # under half the rivals' spacing, so that the gene pools with one at a time


@figure("far-models/chapter/SoftRank.tsx", card=False)
def soft_rank(inputs: Inputs) -> Props:
    """Drag one gene past its rivals: its rank jumps, while its soft rank slides."""
    return soft_ranks()


def soft_ranks() -> dict[str, list[float]]:
    """A gene's rank, from 1 at the top, as its importance passes those of its rivals.

    While only pairs pool, Blondel et al.'s projection is a straight ramp across each rival. The
    site is built without torch, so a test holds this to precompute's `soft_rank`.
    """
    importances = np.arange(5, 96, 0.5) / 100
    behind = np.subtract.outer(RIVALS, importances)  # (rival, importance)
    return {
        "rivals": list(RIVALS),
        "importances": importances.tolist(),
        "hard": (1 + (behind > 0).sum(0)).tolist(),
        "soft": (1 + (0.5 + behind / (2 * STRENGTH)).clip(0, 1).sum(0)).round(4).tolist(),
    }
