"""Algorithm 1's two parts: gradient descent, and the weights of the penalty for being close."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.optim.adam import adam

FIRST_WEIGHT = 1e-3
REACH = 1e12  # how much a self-setting weight could grow in a whole run
FADING = 0.1  # it fades at this share of the rate at which it grows
WEIGHT_RANGE = 1e-8, 1e6


class Multipliers:
    """One weight for each reference, on the penalty for being close to it.

    A given `weight` is shared between the references, as in Algorithm 1. Without one, each is a
    Lagrange multiplier that grows while its reference is too close and fades afterwards. It needs
    only to know whether the model is too close, so that test needs no gradient (Cotter et al.
    2018).
    """

    def __init__(self, weight: float | None, steps: int) -> None:
        self._fixed, self._growth = weight, REACH ** (1 / steps)
        self.weights: NDArray[np.float64] = np.array(FIRST_WEIGHT)
        self.peaks: NDArray[np.float64] = self.weights

    def update(self, too_close: Tensor) -> None:
        change = np.where(too_close.cpu().numpy(), self._growth, self._growth**-FADING)
        self.weights = (self.weights * change).clip(*WEIGHT_RANGE)
        self.peaks = np.maximum(self.peaks, self.weights)

    def penalty(self, closeness: Tensor) -> Tensor:
        """`closeness` has one value for each reference."""
        if self._fixed is not None:
            self.weights = self.peaks = np.full(len(closeness), self._fixed / len(closeness))
        return closeness @ closeness.new_tensor(self.weights)


class Adam:
    """PyTorch's fused Adam, with running averages that can follow a parameter as it is pruned.

    `torch.optim.Adam` also takes a second to import its compiler, and its bookkeeping takes longer
    than a small network's update.
    """

    def __init__(self, model: nn.Module) -> None:
        self.parameters = [part for part in model.parameters() if part.requires_grad]
        self.means = [torch.zeros_like(part) for part in self.parameters]
        self.squares = [torch.zeros_like(part) for part in self.parameters]
        self.counts = [torch.zeros((), device=part.device) for part in self.parameters]

    def step(self, loss: Tensor, rate: float) -> None:
        gradients = torch.autograd.grad(loss, self.parameters, materialize_grads=True)
        with torch.no_grad():
            adam(
                list(self.parameters),
                [_laid_out_like(*pair) for pair in zip(gradients, self.parameters, strict=True)],
                self.means,
                self.squares,
                [],
                self.counts,
                fused=True,
                amsgrad=False,
                beta1=0.9,
                beta2=0.999,
                lr=rate,
                weight_decay=0,
                eps=1e-8,
                maximize=False,
            )

    def keep_rows(self, parameter: nn.Parameter, rows: Tensor, pruned: nn.Parameter) -> None:
        """Train `pruned`, which holds these rows of `parameter`, in its place."""
        at = [part is parameter for part in self.parameters].index(True)
        self.parameters[at] = pruned
        for averages in self.means, self.squares:
            averages[at] = averages[at].index_select(0, rows)


def descend(
    model: nn.Module,
    objective: Callable[[int], Tensor],
    score: Callable[[int, Adam], float],
    *,
    steps: int,
    learning_rate: float,
    settle_from: int,
) -> bool:
    """Minimise `objective(step)`, and keep the lowest `score(steps done, optimiser)`.

    The rate falls to zero from step `settle_from`. A score of infinity rules a checkpoint out,
    and the answer is whether any was left.
    """
    optimiser = Adam(model)
    best, checkpoint = math.inf, None
    model.train()
    for step in range(steps):
        rate = learning_rate * min(1, (steps - step) / max(steps - settle_from, 1))
        optimiser.step(objective(step), rate)
        with torch.no_grad():
            if (value := score(step + 1, optimiser)) < best:
                best = value
                checkpoint = {name: part.clone() for name, part in model.state_dict().items()}
    model.eval()
    if checkpoint is not None:
        model.load_state_dict(checkpoint)
    return checkpoint is not None


@contextmanager
def frozen(references: Sequence[object]) -> Iterator[None]:
    """While this lasts, no gradient is traced through the references."""
    models = (reference for reference in references if isinstance(reference, nn.Module))
    thawed = [part for model in models for part in model.parameters() if part.requires_grad]
    try:
        for parameter in thawed:
            parameter.requires_grad_(False)
        yield
    finally:
        for parameter in thawed:
            parameter.requires_grad_(True)


def _laid_out_like(gradient: Tensor, parameter: Tensor) -> Tensor:
    """The fused update reads memory in order, and autograd may give a transposed view."""
    if gradient.stride() == parameter.stride():
        return gradient
    return torch.empty_like(parameter).copy_(gradient)
