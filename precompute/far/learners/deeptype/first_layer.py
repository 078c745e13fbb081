"""The first layer's product and its norms, with both gradients summed in one reused array.

On a wide table this layer holds nearly every weight. Left to autograd, each step allocates and
fills four arrays of its size, which takes longer than the products themselves.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import Lock
from typing import Any

import torch
from torch import Tensor

TINY = 1e-12
LARGE_PRODUCT = 10**7  # multiplications; below this, rounding to bfloat16 costs more than it saves
_PRECISION = Lock()


def first_layer(
    values: Tensor, weights: Tensor, buffer: Tensor, training: bool
) -> tuple[Tensor, Tensor]:
    """`values @ weights`, and the norm of each row of `weights`, whose gradient fills `buffer`."""
    rounded = training and len(values) * weights.numel() > LARGE_PRODUCT
    outputs: tuple[Tensor, Tensor] = _FirstLayer.apply(values, weights, buffer, rounded)
    return outputs


class _FirstLayer(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any, values: Tensor, weights: Tensor, buffer: Tensor, rounded: bool
    ) -> tuple[Tensor, Tensor]:
        norms = torch.linalg.vector_norm(weights, dim=1)
        context.save_for_backward(values, weights, norms)
        context.buffer, context.rounded = buffer, rounded
        with _bfloat16_products() if rounded else nullcontext():
            return values @ weights, norms

    @staticmethod
    def backward(context: Any, d_sums: Tensor, d_norms: Tensor) -> tuple[None, Tensor, None, None]:
        values, weights, norms = context.saved_tensors
        torch.mul(weights, (d_norms / norms.clamp(min=TINY))[:, None], out=context.buffer)
        with _bfloat16_products() if context.rounded else nullcontext():
            context.buffer.addmm_(values.T, d_sums)
        # Autograd copies a gradient that anything else refers to, but adopts a fresh view.
        return None, context.buffer.detach(), None, None


@contextmanager
def _bfloat16_products() -> Iterator[None]:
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
