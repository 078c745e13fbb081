"""Ways to say how close a model's importances are to those of each reference."""

from typing import Protocol

import torch
from torch import Tensor

from precompute.far.search.soft_rank import soft_rank

SOFT_UP_TO = 10  # times the importance just outside the top list; a rank above may have no gradient


class Closeness(Protocol):
    """Both methods take an importance for each feature, and give a value for each reference."""

    tops: Tensor  # (reference, place): each reference's top features, the most important first

    def __call__(self, importance: Tensor) -> Tensor:
        """What is penalised. It has a gradient."""

    def too_close(self, importance: Tensor) -> Tensor:
        """What is forbidden. It has no gradient."""


class Reliance:
    """The weight left on each reference's top features, which must vanish."""

    def __init__(self, tops: Tensor) -> None:
        self.tops = tops

    def __call__(self, importance: Tensor) -> Tensor:
        return importance.take(self.tops).sum(1)

    def too_close(self, importance: Tensor) -> Tensor:
        return importance.detach().take(self.tops).any(1)


class RankHinge:
    """Algorithm 2: how far each reference's top features stand above its first rank outside them.

    With a top of 25 this is at most 5,525, for equal lists, and with hard ranks it is 0 for
    disjoint ones. So it is an overlap, though the paper calls it a distance. `softness` near 0
    gives hard ranks.
    """

    def __init__(self, tops: Tensor, softness: float = 1) -> None:
        self.tops, self.softness = tops.cpu(), softness
        self.emphasis = torch.arange(tops.shape[1], 0, -1, dtype=torch.float64)

    def __call__(self, importance: Tensor) -> Tensor:
        precise = importance.cpu().double()
        leading, places = precise.detach().topk(len(self.emphasis) + 1)
        ranks = soft_rank(precise / _unit(leading), self.softness * 2 * SOFT_UP_TO / len(precise))
        leads = (ranks - ranks[places[-1]].detach()).relu()
        # Tied features share their ranks, so a soft lead can be far longer than any hard one.
        own = leads[places[:-1]].detach() @ self.emphasis
        overlap = leads[self.tops] @ self.emphasis / (own / self.emphasis.square().sum()).clamp(1)
        # In one step, Apple's GPU would be asked for float64, which it lacks.
        return overlap.to(importance.dtype).to(importance.device)

    def too_close(self, importance: Tensor) -> Tensor:
        sizes, own = importance.detach().topk(self.tops.shape[1])
        return torch.isin(self.tops, own[sizes > 0].cpu()).any(1)


class PrintedFormula(RankHinge):
    """1 / (1 + Algorithm 2), as the paper prints it. Minimising it pulls the models together."""

    def __call__(self, importance: Tensor) -> Tensor:
        return 1 / (1 + super().__call__(importance))


def rank_overlap(old: Tensor, new: Tensor, top: int = 25, softness: float = 1) -> Tensor:
    """Algorithm 2 between two vectors of importances, as an `overlap` for `next_model`."""
    if old.ndim != 1 or old.shape != new.shape or not 0 < top < len(old):
        raise ValueError(f"Give two vectors of importances of one length, longer than top ({top}).")
    if not 0 < softness < torch.inf:
        raise ValueError(
            f"softness must be above 0, but it is {softness}. Try 1e-4 for hard ranks."
        )
    tops = old.argsort(descending=True, stable=True)[None, :top]
    return RankHinge(tops, softness)(new)[0]


def _unit(leading: Tensor) -> float:
    """The importance just outside the top list, or half of the least inside it if that is more.

    Unscaled, shrinking every weight would lower the overlap and change no rank. Scaled by the
    largest, so would inflating one.
    """
    inside = leading[:-1][leading[:-1] != 0].abs()
    return max(float(leading[-1]), float(inside.min()) / 2) if len(inside) else 1
