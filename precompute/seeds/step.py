"""One step of Adam for a whole stack of networks, with the gradients written by hand.

Models lie along two axes, (block, lane), with the lane last. Compiled, each lane is one slot of a
vector register, so a block of models costs what one model would. No sum crosses lanes or blocks,
so a model's result does not depend on its company.
"""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any, cast

import torch
from torch import Tensor

LANES = 16  # floats in the widest vector register

Step = Callable[[Tensor, Tensor, Tensor, Tensor, Tensor], None]

COMPILER_OPTIONS: dict[str, Any] = {
    # Work out each neuron's value again when going backwards: that is faster than storing it.
    "realize_reads_threshold": 99,
    "realize_acc_reads_threshold": 99,
    "cpp.enable_floating_point_contract_flag": "fast",  # fused multiply-add
    "size_asserts": False,  # the trainer always makes its tensors in the same layout
    "compile_threads": 1,  # every core already has a process of ours
}


def step(
    neurons: Tensor,  # (weight or Adam's two moments, a neuron's 4 weights, block, neuron, lane)
    output_bias: Tensor,  # (weight or Adam's two moments, block, lane)
    batch: Tensor,  # (x or y or label, block, row, lane)
    shares: Tensor,  # (row, 1): each row's share of the mean loss; 0 pads a short batch
    schedule: Tensor,  # see `_adam`
) -> None:
    """Move `neurons` and `output_bias`, in place."""
    x, y, labels = batch.unsqueeze(2)
    x_weight, y_weight, bias, output_weight = neurons[0].unsqueeze(3)
    hidden = x_weight * x + y_weight * y + bias  # (block, neuron, row, lane)
    logits = (hidden.relu() * output_weight).sum(1, keepdim=True) + output_bias[0, :, None, None]
    d_logit = (logits.sigmoid() - labels) * shares

    # Every gradient of a neuron follows from three sums over the rows on which it is on.
    where_on = torch.where(hidden > 0, d_logit, 0)
    summed = torch.stack([(where_on * x).sum(2), (where_on * y).sum(2), where_on.sum(2)])
    output_gradient = (summed * neurons[0, :3]).sum(0, keepdim=True)
    _adam(neurons, torch.cat([summed * neurons[0, 3], output_gradient]), schedule)
    _adam(output_bias, d_logit.sum((1, 2)), schedule)


@cache
def fastest_step(device: str, rows: int) -> Step:
    """`step` compiled for any width and any number of blocks, or as it is if that fails."""
    # Always the same example, so that the kernel does not depend on which stack came first.
    shapes = (3, 4, 7, 11, LANES), (3, 7, LANES), (3, 7, rows, LANES), (rows, 1), (6,)
    example = [torch.ones(shape, device=device) for shape in shapes]
    for tensor, varying in zip(example, [(2, 3), (1,), (1,)], strict=False):
        torch._dynamo.mark_dynamic(tensor, varying)
    try:
        # Ahead of time, since torch.compile's checks on each call take as long as a narrow step.
        traced: Any = torch.compile(step, fullgraph=True, dynamic=False, options=COMPILER_OPTIONS)
        if not hasattr(traced, "aot_compile"):  # the environment has switched compiling off
            return step
        compiled = traced.aot_compile((tuple(example), {}))
        compiled.disable_guard_check()
    except RuntimeError as error:
        cause = str(error).strip().partition("\n")[0]
        print(
            f"Training is slower, since PyTorch could not compile its step: {cause}",
            file=sys.stderr,
        )
        return step
    return cast(Step, compiled)


def _adam(state: Tensor, gradient: Tensor, schedule: Tensor) -> None:
    weights, momentum, variance = state
    rate, epsilon, beta1, rest1, beta2, rest2 = schedule  # a rest is 1 - beta
    momentum = beta1 * momentum + rest1 * gradient
    variance = beta2 * variance + rest2 * gradient * gradient
    weights = weights - rate * momentum / (variance.sqrt() + epsilon)
    state.copy_(torch.stack([weights, momentum, variance]))
