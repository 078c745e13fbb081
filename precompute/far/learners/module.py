"""A user's own torch module as a differentiable learner."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

import torch
from torch import Tensor, nn

from precompute.far.learners import pushing
from precompute.far.learners.problem import Problem, Values
from precompute.far.learners.protocol import getter_name


@dataclass(frozen=True)
class TorchLearner:
    """`make(columns, classes)` gives an untrained module, from rows to one logit for each class.

    By default a column's importance is the norm of its weights in the first `nn.Linear`. `getter`
    may name other weights, of shape (unit, column), or be a function of the module. The loss is
    cross-entropy plus `sparsity_weight` times the summed importances.
    """

    make: Callable[[int, int], nn.Module]
    getter: str | Callable[[Any], Any] = "auto"
    sparsity_weight: float = 0.01
    steps: int = pushing.STEPS
    learning_rate: float = pushing.LEARNING_RATE
    batch: int = pushing.BATCH
    device: str = "cpu"
    name = "a PyTorch network"

    def build(self, problem: Problem, seed: int) -> nn.Module:
        model = self.make(problem.columns, problem.classes)
        if not isinstance(model, nn.Module):
            raise ValueError(f"model(columns, classes) must give a torch module, not {model!r}.")
        if (shape := self._norms(model).shape) != (problem.columns,):
            raise ValueError(
                f"The module's importances have shape {tuple(shape)}, but it reads "
                f"{problem.columns:,} columns. Give importance, as a function of the module."
            )
        with torch.no_grad():
            shape = model.eval()(torch.zeros(1, problem.columns)).shape
        if shape != (1, problem.classes):
            raise ValueError(
                f"The module must give a logit for each of the {problem.classes} classes, but for "
                f"one row its output has shape {tuple(shape)}."
            )
        return model.train().to(self.device)

    def loss(self, model: nn.Module, values: Tensor, labels: Tensor) -> Tensor:
        sparsity = self.sparsity_weight * self._norms(model).sum()
        return nn.functional.cross_entropy(model(values), labels) + sparsity

    def fit(self, problem: Problem, seed: int) -> Any:
        return pushing.train(self, problem, seed)[0]

    def predict(self, model: nn.Module, values: Values) -> Tensor:
        with torch.no_grad():
            return torch.softmax(model(torch.tensor(values, device=self.device)), 1)

    def importance(self, model: nn.Module, problem: Problem) -> Tensor:
        return self._norms(model)

    def importance_name(self, model: nn.Module, problem: Problem) -> str:
        if self.getter == "auto":
            return "the length of its first-layer weights"
        return getter_name(self.getter)

    def with_less_sparsity(self) -> TorchLearner:
        return replace(self, sparsity_weight=self.sparsity_weight / 3)

    def _norms(self, model: nn.Module) -> Tensor:
        if callable(self.getter):
            weights = self.getter(model)
        elif self.getter == "auto":
            layers = (layer.weight for layer in model.modules() if isinstance(layer, nn.Linear))
            weights = next(layers, torch.zeros(0))
        else:
            try:
                weights = attrgetter(self.getter)(model)
            except AttributeError as error:
                raise ValueError(f'importance="{self.getter}" cannot be read: {error}.') from None
        weights = torch.as_tensor(weights)
        norms: Tensor = torch.linalg.vector_norm(
            weights if weights.ndim > 1 else weights[None], dim=0
        )
        return norms
