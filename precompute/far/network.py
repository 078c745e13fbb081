"""DeepType's network (Chen et al. 2020): two sigmoid layers, and one weight norm a feature."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import Lock
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

TINY = 1e-12
LARGE_PRODUCT = 10**7  # multiplications; below this, rounding to bfloat16 costs more than it saves
_PRECISION = Lock()


class Outputs(NamedTuple):
    logits: Tensor  # (row, class)
    hidden: Tensor  # (row, unit): the last hidden layer, in which patients are clustered
    importance: Tensor  # (feature,): the norm of each feature's first-layer weights


class DeepType(nn.Module):
    """Starts as PyTorch's own layers would, but from `random` and not the global generator."""

    def __init__(
        self, features: int, hidden: tuple[int, int], classes: int, random: torch.Generator
    ) -> None:
        super().__init__()

        def layer(inputs: int, units: int) -> tuple[nn.Parameter, nn.Parameter]:
            bound = inputs**-0.5
            weights = torch.empty(inputs, units).uniform_(-bound, bound, generator=random)
            biases = torch.empty(units).uniform_(-bound, bound, generator=random)
            return nn.Parameter(weights), nn.Parameter(biases)

        # Weights are (input, unit), so that each feature's lie together in memory.
        self.first, self.first_bias = layer(features, hidden[0])
        self.second, self.second_bias = layer(*hidden)
        self.last, self.last_bias = layer(hidden[1], classes)
        self._first_gradient: Tensor
        self.register_buffer("_first_gradient", torch.empty_like(self.first), persistent=False)

    def forward(self, rows: Tensor) -> Outputs:
        rough = self.training and len(rows) * self.first.numel() > LARGE_PRODUCT
        sums, importance = _FirstLayer.apply(rows, self.first, self._first_gradient, rough)  # type: ignore[no-untyped-call]
        hidden = sums.add_(self.first_bias).sigmoid_()
        hidden = torch.addmm(self.second_bias, hidden, self.second).sigmoid_()
        return Outputs(torch.addmm(self.last_bias, hidden, self.last), hidden, importance)


class _FirstLayer(torch.autograd.Function):
    """The first layer's product and its norms, with both gradients summed in one reused array.

    This layer holds nearly every weight. Left to autograd, each step allocates and fills four
    arrays of its size, which takes longer than the products themselves.
    """

    @staticmethod
    def forward(
        context: Any, rows: Tensor, weights: Tensor, room: Tensor, rough: bool
    ) -> tuple[Tensor, Tensor]:
        norms = torch.linalg.vector_norm(weights, dim=1)
        context.save_for_backward(rows, weights, norms)
        context.room, context.rough = room, rough
        with _rough_products() if rough else nullcontext():
            return rows @ weights, norms

    @staticmethod
    def backward(context: Any, by_sum: Tensor, by_norm: Tensor) -> tuple[None, Tensor, None, None]:
        rows, weights, norms = context.saved_tensors
        torch.mul(weights, (by_norm / norms.clamp(min=TINY))[:, None], out=context.room)
        with _rough_products() if context.rough else nullcontext():
            context.room.addmm_(rows.T, by_sum)
        # Autograd copies a gradient that anything else refers to, but adopts a fresh view.
        return None, context.room.detach(), None, None


@contextmanager
def _rough_products() -> Iterator[None]:
    """Products round their inputs to bfloat16, on processors where that is twice as fast.

    A batch's own noise is far larger. A trained model is always measured in float32.
    """
    with _PRECISION:  # the setting is global, and a Dask worker may have several threads
        before = torch.get_float32_matmul_precision()
        torch.set_float32_matmul_precision("medium")
        try:
            yield
        finally:
            torch.set_float32_matmul_precision(before)


def cluster_loss(hidden: Tensor, centres: Tensor) -> Tensor:
    """Mean distance from each row to its own centre: unsquared, as in `torch-deeptype`."""
    distances: Tensor = torch.linalg.vector_norm(hidden - centres, dim=1)
    return distances.mean()
