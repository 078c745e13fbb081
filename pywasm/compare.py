"""Is method A better than method B, or was it lucky with its seeds?

The measure is the chance that a fit of A beats a fit of B, as Bouthillier et al. (2021) advise in
"Accounting for variance in machine learning benchmarks". docs/code.md explains its interval.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from pywasm.numbers import counted, percent, three_places

ScoresBySeed = Mapping[int, float]  # higher is better
Winner = Literal["a", "b"] | None

Z = 1.96  # for a 95% interval
CAUTIOUS_SEEDS = 3  # imaginary seeds that vary as much as any can, so that a few prove little


@dataclass(frozen=True)
class Summary:
    name: str
    seeds: int
    mean: float
    spread: float | None  # the standard deviation, which one seed does not have
    good: float  # the share of fits that score at least the comparison's `good`


@dataclass(frozen=True)
class Chance:
    """How often a fit of A beats a fit of B, with a tie as half a win, and a 95% interval."""

    estimate: float
    low: float
    high: float

    @property
    def winner(self) -> Winner:
        return "a" if self.low > 0.5 else "b" if self.high < 0.5 else None


@dataclass(frozen=True)
class Comparison:
    a: Summary
    b: Summary
    good: float
    chance: Chance
    interval: str  # the chance's, in words
    winner: Winner
    verdict: str
    sentence: str  # to paste into a report


def compare(
    a: ScoresBySeed,
    b: ScoresBySeed,
    names: tuple[str, str] = ("A", "B"),
    good: float = 0.99,
    score: str = "Test F1",
) -> Comparison:
    """Compare two methods. They may share all of their seeds, some or none."""
    chance = chance_of_beating(a, b)
    first, second = summarise(a, names[0], good), summarise(b, names[1], good)
    verdict = {
        "a": f"These seeds favour {first.name} over {second.name}.",
        "b": f"These seeds favour {second.name} over {first.name}.",
        None: f"These seeds cannot tell {first.name} from {second.name}.",
    }[chance.winner]
    interval = f"{_end(chance.low)} to {_end(chance.high)}"
    sentence = (
        f"{score} (mean ± standard deviation) was {_describe(first)}, and {_describe(second)}. "
        f"The shares of fits that reached {good:g} were {percent(first.good)} and "
        f"{percent(second.good)}. With ties counted as half, a fit of {first.name} beat a fit of "
        f"{second.name} {percent(chance.estimate)} of the time (95% interval {interval}). "
        f"{verdict}"
    )
    return Comparison(first, second, good, chance, interval, chance.winner, verdict, sentence)


def compare_lists(
    a: Sequence[tuple[int, float]], b: Sequence[tuple[int, float]], **options: Any
) -> dict[str, Any]:
    """`compare` for the browser: lists of (seed, score) in, and plain values out."""
    return asdict(compare(dict(a), dict(b), **options))


def summarise(scores: ScoresBySeed, name: str, good: float) -> Summary:
    values = _values(scores)
    spread = float(values.std(ddof=1)) if len(values) > 1 else None
    return Summary(name, len(values), float(values.mean()), spread, float(np.mean(values >= good)))


def chance_of_beating(a: ScoresBySeed, b: ScoresBySeed) -> Chance:
    """Play every fit of A against every fit of B."""
    wins = (1 + np.sign(_values(a)[:, None] - _values(b))) / 2  # 1, 0, or a half for a tie
    chance = float(wins.mean())

    # The variance is the sum of each seed's squared influence on the estimate. The two fits of a
    # shared seed may rise and fall together, so their influences are added before squaring.
    influence = dict.fromkeys([*a, *b], 0.0)
    for scores, win_rates in (a, wins.mean(axis=1)), (b, wins.mean(axis=0)):
        for seed, win_rate in zip(scores, win_rates.tolist(), strict=True):
            influence[seed] += (win_rate - chance) / len(scores)
    variance = sum(each**2 for each in influence.values())

    # The number of coin tosses that would give this variance, and Wilson's interval for them.
    seeds, caution = min(len(a), len(b)), CAUTIOUS_SEEDS / 4
    one_toss = (seeds - 1) * chance * (1 - chance)
    tosses = seeds * (one_toss + caution) / (seeds**2 * variance + caution)
    centre = (tosses * chance + Z**2 / 2) / (tosses + Z**2)
    margin = Z * (tosses * chance * (1 - chance) + Z**2 / 4) ** 0.5 / (tosses + Z**2)
    low, high = np.clip([centre - margin, centre + margin], [0, chance], [chance, 1]).tolist()
    return Chance(chance, low, high)


def _values(scores: ScoresBySeed) -> NDArray[np.float64]:
    if not scores:
        raise ValueError("Each method needs at least one fit to be compared.")
    for seed, value in scores.items():
        if not np.isfinite(value):
            raise ValueError(f"Seed {seed} has a score of {value}, which cannot be compared.")
    return np.array(list(scores.values()), np.float64)


def _end(share: float) -> str:
    """An end of the interval, with enough places to show on which side of 50% it lies."""
    places = next((n for n in range(4) if percent(share, n) != percent(0.5, n)), 0)
    return percent(share, places)


def _describe(summary: Summary) -> str:
    spread = "" if summary.spread is None else f" ± {three_places(summary.spread)}"
    seeds = counted(summary.seeds, "seed")
    return f"{three_places(summary.mean)}{spread} for {summary.name} over {seeds}"
