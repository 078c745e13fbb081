"""Permutation importance, for a model with no importances of its own."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from precompute.far.learners.problem import Positions, Problem, Values

SAMPLE = 200  # rows, among which each feature is shuffled
CELLS = 4_000_000  # in one call of the model
BLOCKS = 512  # a table with more features is shuffled in this many blocks at first
HALVED = 64  # the blocks that matter most are halved, in each of several rounds


def permutation_importance(predict: Callable[[Values], ArrayLike], problem: Problem) -> Values:
    """(column,): how far the model's probabilities move when each feature is shuffled.

    A rise in error would be zero or noise for most features on a few validation rows. The movement
    needs no labels, so training rows serve. A categorical feature's columns are shuffled together
    and share its importance, which scikit-learn's function cannot do.
    """
    random = np.random.default_rng(0)
    values = problem.train.values[random.permutation(len(problem.train.labels))[:SAMPLE]]
    before, shuffled = np.asarray(predict(values), float), np.roll(values, 1, 0)
    importance = np.zeros(problem.features)

    def measure(blocks: list[Positions]) -> None:
        at_once = max(1, CELLS // values.size)
        for some in (blocks[at : at + at_once] for at in range(0, len(blocks), at_once)):
            tables = np.repeat(values[None], len(some), 0)
            for table, block in zip(tables, some, strict=True):
                columns = np.flatnonzero(np.isin(problem.feature_of, block))
                table[:, columns] = shuffled[:, columns]
            after = np.reshape(predict(tables.reshape(-1, problem.columns)), (-1, *before.shape))
            for block, moved in zip(some, abs(after - before).mean((1, 2)), strict=True):
                importance[block] = moved / np.sqrt(
                    len(block)
                )  # independent effects add in squares

    # In this order, the features that are likeliest to matter share the first few blocks.
    features = np.unique(problem.feature_of)
    features = features[np.argsort(-problem.by_feature(problem.association())[features])]
    measure(blocks := np.array_split(features, min(len(features), BLOCKS)))
    for _ in range(2 * (len(blocks[0]) - 1).bit_length()):
        blocks.sort(key=lambda block: -importance[block[0]])
        leading, rest = blocks[:HALVED], blocks[HALVED:]
        halves = [half for block in leading if len(block) > 1 for half in np.array_split(block, 2)]
        measure(halves)
        blocks = [block for block in leading if len(block) == 1] + halves + rest
    widths = np.bincount(problem.feature_of)[problem.feature_of]
    return np.asarray(importance[problem.feature_of] / widths, np.float32)
