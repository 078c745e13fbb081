"""DeepType as a differentiable learner."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor

from precompute.far.learners.deeptype.network import DeepType, Outputs, nearest
from precompute.far.learners.deeptype.training import FEWEST_COLUMNS, DeepTypeRun
from precompute.far.learners.problem import Positions, Problem, Rows, Values
from precompute.far.learners.pushing import train
from precompute.formats.far_settings import Training


@dataclass(frozen=True)
class DeepTypeLearner:
    training: Training = field(default_factory=Training)
    device: str = "cpu"
    name = "DeepType"
    run_class = DeepTypeRun

    def build(self, problem: Problem, seed: int) -> DeepType:
        sparsity = self.training.for_rows(len(problem.train.labels)).sparsity_weight
        return DeepType(
            (problem.columns, *self.training.hidden, problem.classes),
            sparsity,
            self.training.cluster_weight,
            torch.Generator().manual_seed(seed),
        ).to(self.device)

    def loss(self, model: DeepType, values: Tensor, labels: Tensor) -> Tensor:
        return torch.stack(model.losses(model(model.read(values)), labels)).sum()

    def fit(self, problem: Problem, seed: int) -> Any:
        return train(self, problem, seed)[0]

    def predict(self, model: DeepType, values: Values) -> Tensor:
        return self._outputs(model, values).logits.softmax(1)

    def importance(self, model: DeepType, problem: Problem) -> Tensor:
        return model.first.new_zeros(problem.columns).index_add(0, model.columns, model.norms())

    def importance_name(self, model: DeepType, problem: Problem) -> str:
        return "the length of its first-layer weights"

    def hidden_clusters(self, model: DeepType, values: Values) -> tuple[Values, Positions]:
        hidden = self._outputs(model, values).hidden
        return hidden.cpu().numpy(), nearest(hidden, model.centres).cpu().numpy().astype(np.intp)

    def loss_terms(self, model: DeepType, rows: Rows) -> dict[str, float]:
        labels = torch.tensor(rows.labels, device=self.device).long()
        losses = model.losses(self._outputs(model, rows.values), labels)
        return {name: float(value) for name, value in losses._asdict().items()}

    def with_less_sparsity(self) -> Self:
        return replace(self, training=self.training.sparser(1 / 3))

    def likely_seconds(self, rows: int, columns: int) -> float:
        pruned = min(columns, max(rows, FEWEST_COLUMNS) + columns // 25)
        return self.training.seconds(rows, pruned if self.training.prune else columns)

    def _outputs(self, model: DeepType, values: Values) -> Outputs:
        with torch.no_grad():
            outputs: Outputs = model(model.read(torch.tensor(values, device=self.device)))
        return outputs
