"""A student's own rows, split and rescaled onto the square."""

from collections.abc import Sequence

import numpy as np

from pywasm.data import Dataset, Sample
from pywasm.limits import MAX_TABLE_ROWS

SPLIT_SEED = 12345
FEWEST_IN_A_CLASS = 5
REACH = 9  # the bulk of each column is stretched from -REACH to REACH


def split_rows(labels: Sequence[int]) -> dict[str, list[int]]:
    """Of each class, 60% of the rows train, 20% validate and 20% test."""
    classes = np.array(labels, bool)
    shuffled = np.random.default_rng(SPLIT_SEED).permutation(len(classes))
    fifth = np.empty(len(classes), int)
    for members in classes[shuffled], ~classes[shuffled]:
        fifth[members] = np.arange(members.sum()) % 5
    parts = {"train": fifth >= 2, "validation": fifth == 1, "test": fifth == 0}
    return {name: shuffled[chosen].tolist() for name, chosen in parts.items()}


def table_data(x: Sequence[float], y: Sequence[float], labels: Sequence[int]) -> Dataset:
    points, classes = np.column_stack([x, y]).astype(np.float64), np.array(labels, bool)
    if len(classes) > MAX_TABLE_ROWS:
        raise ValueError(f"A table may have {MAX_TABLE_ROWS:,} rows, not {len(classes):,}.")
    if (fewest := min(classes.sum(), (~classes).sum())) < FEWEST_IN_A_CLASS:
        raise ValueError(
            f"One class has only {fewest} rows. Each needs {FEWEST_IN_A_CLASS}, "
            "so that some can be held back for testing."
        )

    train, validation, test = split_rows(labels).values()

    # Percentiles, so that one wild value does not squash all the others into a dot.
    low, high = np.percentile(points[train], [2, 98], axis=0, method="nearest")
    for column in np.flatnonzero(low == high):
        low[column], high[column] = points[train, column].min(), points[train, column].max()
        if low[column] == high[column]:
            raise ValueError(
                f"The {'xy'[column]} column is {low[column]:g} in every training row. "
                "Choose a column that varies."
            )
    centre, unit = low / 2 + high / 2, (high / 2 - low / 2) / REACH
    # Such a value is also pulled in, or its gradient would swamp Adam's memory of the rest.
    scaled = np.clip((points - centre) / unit, -10 * REACH, 10 * REACH).astype(np.float32)
    samples = [Sample(scaled[rows], classes[rows]) for rows in (train, validation, test)]
    return Dataset(samples[0], samples[1], samples[2], tuple(centre.tolist()), tuple(unit.tolist()))
