"""Algorithm 1's two parts: gradient descent, and a push away from reference models."""

import math
from collections.abc import Callable

import torch
from torch import Tensor, nn

FIRST_WEIGHT = 1e-3
REACH = 1e12  # how much a self-setting weight could grow in a whole run
FADING = 0.1  # it fades at this share of the rate at which it grows
WEIGHT_RANGE = 1e-8, 1e6


class Push:
    """One weight for each reference, on a penalty for being close to it.

    A given `weight` is shared between the references, as in Algorithm 1. Without one, each is a
    Lagrange multiplier that grows while its reference is too close and fades afterwards. It only
    hears yes or no, so the judgement need not be differentiable (Cotter et al. 2018).
    """

    def __init__(self, references: int, weight: float | None, steps: int) -> None:
        self.sets_itself = weight is None
        first = FIRST_WEIGHT if weight is None else weight / max(references, 1)
        self.weights = self.peaks = torch.full((references,), first)
        self._growth: float = REACH ** (1 / steps)

    def penalty(self, closeness: Tensor, too_close: Tensor) -> Tensor:
        """Both arguments have one value a reference. Call it once a step."""
        if self.sets_itself:
            change = torch.where(too_close.cpu(), self._growth, self._growth**-FADING)
            self.weights = (self.weights * change).clamp(*WEIGHT_RANGE)
            self.peaks = self.peaks.maximum(self.weights)
        return closeness @ self.weights.to(closeness)


def descend(
    model: nn.Module,
    objective: Callable[[int], Tensor],
    score: Callable[[int], float],
    *,
    steps: int,
    learning_rate: float,
    settle_from: int,
) -> bool:
    """Minimise `objective(step)` with Adam, and keep the lowest `score(steps done)`.

    The rate falls to zero from step `settle_from`. A score of infinity rules a checkpoint out,
    and the answer is whether any was left.
    """
    optimiser = torch.optim.Adam(model.parameters(), learning_rate, fused=True)
    best, checkpoint = math.inf, None
    model.train()
    for step in range(steps):
        rate = learning_rate * min(1, (steps - step) / (steps - settle_from))
        optimiser.param_groups[0]["lr"] = rate
        optimiser.zero_grad()
        objective(step).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        with torch.no_grad():
            if (value := score(step + 1)) < best:
                best = value
                checkpoint = {name: part.clone() for name, part in model.state_dict().items()}
    optimiser.zero_grad()
    model.eval()
    if checkpoint is not None:
        model.load_state_dict(checkpoint)
    return checkpoint is not None
