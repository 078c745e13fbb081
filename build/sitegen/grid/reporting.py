"""What one run, or the best of a few, would lead a report to claim, and what averaging buys."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from precompute.formats.course import Course
from pywasm import Network, Sample
from pywasm.compare import Comparison, compare
from pywasm.network import count_parameters
from pywasm.numbers import counted
from pywasm.scores import score_answers

BEST_OF = 5
SEED_COUNTS = 1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000
MOST_GROUPS = 200  # of BEST_OF seeds, each of which is averaged


@dataclass(frozen=True)
class Strategy:
    """What one way of using a group of seeds gives, over many groups."""

    good: float  # the share of good results
    median: float
    worst: float
    parameters: int  # in the model that is kept


@dataclass(frozen=True)
class Averaging:
    groups: int
    one: Strategy
    average: Strategy  # of the group's probabilities
    chosen: Strategy  # the group's best on the validation points


def rival_widths(course: Course) -> tuple[int, int]:
    """The story's width and the next one up, or else the next one down."""
    own = course.story.neurons
    return own, min(course.grid.widths, key=lambda n: (n == own, n < own, abs(n - own)))


def compare_widths(a: pd.DataFrame, b: pd.DataFrame, good_f1: float) -> Comparison:
    first, second = (counted(cell["neurons"].iloc[0], "neuron") for cell in (a, b))
    scores = [dict(zip(cell["seed"].tolist(), cell["f1"].tolist(), strict=True)) for cell in (a, b)]
    return compare(scores[0], scores[1], (first, second), good_f1)


def growing_comparisons(a: pd.DataFrame, b: pd.DataFrame, good_f1: float) -> list[Comparison]:
    """The comparison on the first few seeds as they were drawn, then on more, up to all."""
    counts = [*(count for count in SEED_COUNTS if count < len(a)), len(a)]
    return [compare_widths(a.head(count), b.head(count), good_f1) for count in counts]


def chance_of_winning(cell: pd.DataFrame, rival: pd.DataFrame, runs: int = 1) -> float:
    """How often the best test F1 of some runs is strictly above one run of the rival."""
    scores = np.sort(cell["f1"].to_numpy())
    no_better = np.searchsorted(scores, rival["f1"].to_numpy(), side="right") / len(scores)
    return float(np.mean(1 - no_better**runs))


def average_or_choose(cell: pd.DataFrame, test: Sample, good_f1: float) -> Averaging | None:
    """Cut the seeds into groups of BEST_OF, and use each group in three ways."""
    groups = min(len(cell) // BEST_OF, MOST_GROUPS)
    if not groups:
        return None
    fits = cell.head(groups * BEST_OF)
    f1, validation = (fits[name].to_numpy().reshape(groups, -1) for name in ("f1", "validation_f1"))
    averaged = []
    for group in np.stack(fits["weights"].tolist()).reshape(groups, BEST_OF, -1):
        # The sigmoid is (1 + tanh(logit / 2)) / 2, so the mean passes a half where this passes 0.
        votes = sum(np.tanh(Network(weights).logits(test.points) / 2) for weights in group)
        averaged.append(score_answers(np.asarray(votes) > 0, test.labels).f1)

    def strategy(scores: np.ndarray, networks: int = 1) -> Strategy:
        size = networks * count_parameters(int(fits["neurons"].iloc[0]))
        good = float(np.mean(scores >= good_f1))
        return Strategy(good, float(np.median(scores)), float(scores.min()), size)

    chosen = f1[np.arange(groups), validation.argmax(axis=1)]
    return Averaging(groups, strategy(f1), strategy(np.array(averaged), BEST_OF), strategy(chosen))
