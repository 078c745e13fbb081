"""Algorithm 1, NextModel, for any network, loss and distance."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from torch import Tensor, nn

from precompute.far.descent import Push, descend

Net = TypeVar("Net", bound=nn.Module)

CHECK_EVERY = 25  # steps between checkpoints


class NotFound(RuntimeError):
    """The search ended without a usable model. That does not show that there is none."""


def next_model(
    model: Net,
    references: Sequence[Net],
    loss: Callable[[Net], Tensor],
    distance: Callable[[Net, Net], Tensor] | None = None,
    *,
    overlap: Callable[[Net, Net], Tensor] | None = None,
    weight: float | None = None,
    target: float | None = None,
    judge: Callable[[Net, Net], float] | None = None,
    window: int | None = None,
    validation_loss: Callable[[Net], Tensor] | None = None,
    steps: int = 500,
    learning_rate: float = 0.01,
) -> Net:
    """Train `model`, in place, to have a low `loss(model)` and to be far from every reference.

    Give `distance(reference, model)`, which is penalised as 1 / (1 + distance), or else
    `overlap(reference, model)`, which is penalised as it is. Give the paper's fixed `weight`, or
    else a `target`: the least distance, or the most overlap, that will do. The weights then set
    themselves, and `NotFound` is raised if the target is not met. `judge`, which need not be
    differentiable, is held to the target in place of the distance or overlap. `window` keeps only
    the latest references. The checkpoint with the lowest `validation_loss` is kept, or the last.
    """
    measure = distance or overlap
    if measure is None or (distance and overlap):
        raise ValueError("Give either a distance or an overlap.")
    if (weight is None) == (target is None):
        raise ValueError("Give either a fixed weight, or a target for the weight to set itself by.")
    if judge and target is None:
        raise ValueError("A judge needs a target to hold the model to.")
    if steps < 1 or (window is not None and window < 1):
        raise ValueError("steps and window must be at least 1.")
    if any(model is reference for reference in references):
        raise ValueError("The model to train is one of the references. Give a fresh one.")
    references = list(references)[-window:] if window else list(references)
    push = Push(len(references), weight, steps)

    def measures() -> Tensor:
        values = [torch.as_tensor(measure(old, model)).reshape(()) for old in references]
        return torch.stack(values) if values else torch.zeros(0)

    def too_close(values: Tensor) -> Tensor:
        if target is None:
            return torch.zeros(len(references), dtype=torch.bool)
        if judge:
            with torch.no_grad():
                values = torch.tensor([float(judge(reference, model)) for reference in references])
        return values < target if distance else values > target

    def objective(_step: int) -> Tensor:
        model.train()
        values = measures()
        if references and not values.requires_grad:
            raise ValueError(
                "The distance has no gradient. Give it as `judge`, beside a smooth stand-in."
            )
        return loss(model) + push.penalty(
            1 / (1 + values) if distance else values, too_close(values)
        )

    def score(done: int) -> float:
        if done % CHECK_EVERY and done < steps:
            return math.inf
        model.eval()
        values = measures()
        if too_close(values).any() or not (values.isfinite().all() and loss(model).isfinite()):
            return math.inf
        if validation_loss is None:
            return -done
        # Under a fixed weight, an early checkpoint must not win by being close.
        closeness = 1 / (1 + values) if distance else values
        penalty = 0 if push.sets_itself else push.penalty(closeness, too_close(values))
        return float(validation_loss(model) + penalty)

    thawed = [p for reference in references for p in reference.parameters() if p.requires_grad]
    try:
        for parameter in thawed:
            parameter.requires_grad_(False)
        found = descend(
            model,
            objective,
            score,
            steps=steps,
            learning_rate=learning_rate,
            settle_from=steps // 2,
        )
    finally:
        for parameter in thawed:
            parameter.requires_grad_(True)
    if not found:
        goal = (
            "a finite loss" if target is None else f"a finite loss and met the target of {target}"
        )
        raise NotFound(f"No checkpoint in {steps} steps had {goal}.")
    return model
