"""Ways to say how close a model's importances are to those of each reference."""

from typing import Protocol

import torch
from torch import Tensor

from precompute.far.network import TINY
from precompute.far.soft_rank import soft_rank

SOFT_UP_TO = 10  # times the importance just outside the top list; a rank above may have no gradient


class Closeness(Protocol):
    tops: Tensor  # (reference, place): each reference's top features, the most important first

    def __call__(self, importance: Tensor) -> Tensor:
        """What is penalised, for each reference. It has a gradient."""

    def too_close(self, importance: Tensor) -> Tensor:
        """What is forbidden, for each reference. It has no gradient."""


class Reliance:
    """The weight left on each reference's top features, which must vanish."""

    def __init__(self, references: Tensor, top: int) -> None:
        self.tops = top_features(references, top)

    def __call__(self, importance: Tensor) -> Tensor:
        return importance[self.tops].sum(1)

    def too_close(self, importance: Tensor) -> Tensor:
        return importance.detach()[self.tops].amax(1) > 0


class RankHinge:
    """Algorithm 2: how far each reference's top features stand above its first rank outside them.

    With hard ranks and a top of 25 this is 5,525 for equal lists and 0 for disjoint ones. So it
    is an overlap, though the paper calls it a distance. `softness` near 0 gives hard ranks.
    """

    def __init__(self, references: Tensor, top: int, softness: float = 1) -> None:
        self.tops = top_features(references, top).cpu()
        self.strength = softness * 2 * SOFT_UP_TO / references.shape[1]
        self.emphasis = torch.arange(top, 0, -1, dtype=torch.float64)

    def __call__(self, importance: Tensor) -> Tensor:
        bar, runner_up = importance.detach().kthvalue(len(importance) - self.tops.shape[1])
        # Unscaled, shrinking every weight would lower the overlap and change no rank. Scaled by
        # the largest, so would inflating one.
        ranks = soft_rank(importance / bar.clamp(min=TINY), self.strength)
        offset = ranks[int(runner_up)].detach()
        return ((ranks[self.tops] - offset).relu() @ self.emphasis).to(importance)

    def too_close(self, importance: Tensor) -> Tensor:
        own = importance.detach().topk(self.tops.shape[1]).indices.cpu()
        return torch.isin(self.tops, own).any(1)


class PrintedFormula(RankHinge):
    """1 / (1 + Algorithm 2), as the paper prints it. Minimising it pulls the models together."""

    def __call__(self, importance: Tensor) -> Tensor:
        return 1 / (1 + super().__call__(importance))


def rank_overlap(old: Tensor, new: Tensor, top: int = 25, softness: float = 1) -> Tensor:
    """Algorithm 2 between two vectors of importances, as an `overlap` for `next_model`."""
    if old.ndim != 1 or old.shape != new.shape or not 0 < top < len(old):
        raise ValueError(f"Give two vectors of importances of one length, longer than top ({top}).")
    return RankHinge(old[None], top, softness)(new)[0]


def top_features(importance: Tensor, top: int) -> Tensor:
    return importance.argsort(dim=-1, descending=True, stable=True)[..., :top]
