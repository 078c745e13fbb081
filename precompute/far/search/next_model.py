"""Algorithm 1, NextModel, for any network, loss and distance."""

import math
from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from precompute.far.learners.protocol import NotFound
from precompute.far.search.descent import Adam, Multipliers, descend, frozen

CHECK_EVERY = 25  # steps between checkpoints


def next_model[Net: nn.Module, Reference](
    model: Net,
    references: Sequence[Reference],
    loss: Callable[[Net], Tensor],
    distance: Callable[[Reference, Net], Tensor] | None = None,
    *,
    overlap: Callable[[Reference, Net], Tensor] | None = None,
    weight: float | None = None,
    target: float | None = None,
    judge: Callable[[Reference, Net], float | Tensor] | None = None,
    window: int | None = None,
    validation_loss: Callable[[Net], Tensor | float] | None = None,
    steps: int = 500,
    learning_rate: float = 0.01,
    settle_from: int | None = None,
    after_step: Callable[[int, Adam, Multipliers], None] | None = None,
) -> Net:
    """Train `model`, in place, to have a low `loss(model)` and to be far from every reference.

    Give `distance(reference, model)`, which is penalised as 1 / (1 + distance), or else
    `overlap(reference, model)`, which is penalised as it is. Give the paper's fixed `weight`, or
    else a `target`: the least distance, or the most overlap, that will do. The weights then set
    themselves, and `NotFound` is raised if the target is not met. `judge`, which need not be
    differentiable, is held to the target in place of the distance or overlap. `window` keeps only
    the latest references. The checkpoint with the lowest `validation_loss` is kept, or the last.

    A reference may stand for several models, if its measure gives a value for each. The learning
    rate falls to zero from step `settle_from`, by default half way. `after_step` is given the
    number of steps done, the optimiser and the penalty's weights, and may change the model.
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
    multipliers = Multipliers(weight, steps)

    def each(function: Callable[[Reference, Net], float | Tensor]) -> Tensor:
        return torch.cat([torch.as_tensor(function(old, model)).ravel() for old in references])

    def closeness(values: Tensor) -> Tensor:
        return 1 / (1 + values) if distance else values

    def too_close(values: Tensor, target: float) -> Tensor:
        with torch.no_grad():
            values = each(judge) if judge else values
            return values < target if distance else values > target

    def objective(step: int) -> Tensor:
        own_loss = loss(model)
        if not references:
            return own_loss
        values = each(measure)
        if step == 0 and not values.requires_grad:
            raise ValueError(
                "The distance has no gradient. Give it as `judge`, beside a smooth stand-in."
            )
        if target is not None:
            multipliers.update(too_close(values, target))
        return own_loss + multipliers.penalty(closeness(values))

    def score(done: int, optimiser: Adam) -> float:
        if after_step:
            after_step(done, optimiser, multipliers)
        if done % CHECK_EVERY and done < steps:
            return math.inf
        model.eval()
        value = float((validation_loss or loss)(model))
        if references and math.isfinite(value):
            values = each(measure)
            if not values.isfinite().all():
                value = math.inf
            elif target is None:  # an early checkpoint must not win by being close
                value += float(multipliers.penalty(closeness(values)))
            elif too_close(values, target).any():
                value = math.inf
        model.train()
        return -done if validation_loss is None and math.isfinite(value) else value

    with frozen(references):
        found = descend(
            model,
            objective,
            score,
            steps=steps,
            learning_rate=learning_rate,
            settle_from=steps // 2 if settle_from is None else settle_from,
        )
    if not found:
        goal = "" if target is None else f" and met the target of {target}"
        raise NotFound(f"No checkpoint in {steps} steps had a finite loss{goal}.")
    return model
