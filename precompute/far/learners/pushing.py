"""Training a differentiable learner with `next_model`, pushed away from earlier top lists."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from precompute.far.learners.problem import Positions, Problem, Rows
from precompute.far.learners.protocol import Differentiable, Penalty
from precompute.far.search import next_model
from precompute.far.search.closeness import Closeness, PrintedFormula, RankHinge, Reliance
from precompute.far.search.descent import Adam, Multipliers

PENALTIES: dict[Penalty, type[Reliance | RankHinge]] = {
    "reliance": Reliance,
    "hinge": RankHinge,
    "printed": PrintedFormula,
}
STEPS, LEARNING_RATE, BATCH = 400, 0.02, 256
NEGLIGIBLE = 0.05  # of the largest importance


def train(
    learner: Differentiable,
    problem: Problem,
    seed: int,
    away_from: Sequence[Sequence[int] | Positions] = (),
    penalty: Penalty = "reliance",
    weight: float | None = None,
) -> tuple[Any, list[float]]:
    """The model, and the largest weight that the push had for each top list in `away_from`."""
    with torch.random.fork_rng([]):  # a user's layers draw from the global generator
        torch.default_generator.manual_seed(seed)
        run: Run = getattr(learner, "run_class", Run)(learner, problem, seed)
        references: list[Closeness] = []
        if len(away_from):
            references = [PENALTIES[penalty](run.tensor(np.array(away_from)))]
            run.push_from(references[0], fixed=weight is not None)
        next_model(
            run.model,
            references,
            run.loss,
            overlap=run.overlap,
            weight=weight,
            target=0 if weight is None else None,
            judge=run.too_close if weight is None else None,
            validation_loss=run.validation_loss,
            steps=run.steps,
            learning_rate=run.learning_rate,
            settle_from=run.settle_from,
            after_step=run.after_step,
        )
    return run.finished(), run.push_weights if references else []


class Run:
    """One model's training. A learner with its own schedule names a subclass as `run_class`.

    Under the reliance penalty, an old column's input is switched off once the push has made it
    negligible, or half way at the latest. That is the same as setting its weights to zero.
    """

    def __init__(self, learner: Differentiable, problem: Problem, seed: int) -> None:
        self.learner, self.problem, self.seed = learner, problem, seed
        self.model: Any = learner.build(problem, seed)
        self.device = next(self.model.parameters()).device
        self.steps: int = getattr(learner, "steps", STEPS)
        self.learning_rate: float = getattr(learner, "learning_rate", LEARNING_RATE)
        self.settle_from = self.steps // 2
        self.values, self.labels = self.tensors(problem.train)
        self.validation = self.tensors(
            problem.validation if len(problem.validation.labels) else problem.train
        )
        self.batches = self._batches(getattr(learner, "batch", BATCH))
        self.feature_of = self.tensor(problem.feature_of)
        self.loose = self.feature_of[:0]  # the old columns that the model can still read
        self.held = self.feature_of[:0]  # the old columns that it cannot
        self._must_let_go = False
        self.push_weights: list[float] = []
        self._by_feature = torch.zeros(0)  # as `overlap` last saw them

    def push_from(self, closeness: Closeness, fixed: bool) -> None:
        if isinstance(closeness, Reliance):
            self.loose = torch.isin(self.feature_of, closeness.tops).nonzero()[:, 0]
            self._must_let_go = len(self.loose) > 0

    def loss(self, model: nn.Module) -> Tensor:
        return self.learner.loss(model, *self.batch(self.values, self.labels))

    def validation_loss(self, model: nn.Module) -> Tensor | float:
        return self.learner.loss(model, *self.validation)

    def importance(self) -> Tensor:
        """(column,)"""
        importance = torch.as_tensor(self.learner.importance(self.model, self.problem))
        if importance.shape != self.feature_of.shape or (
            torch.is_grad_enabled() and not importance.requires_grad
        ):
            raise ValueError(
                "A differentiable learner's importance must be a tensor with a gradient, and with "
                f"one value for each of the {len(self.feature_of):,} columns."
            )
        return importance.index_fill(0, self.held, 0)

    def overlap(self, closeness: Closeness, _model: nn.Module) -> Tensor:
        if self._has_let_go():
            return self.values.new_zeros(len(closeness.tops))
        importance = self.importance()
        zeros = importance.new_zeros(self.problem.features)
        self._by_feature = zeros.index_add(0, self.feature_of, importance)
        return closeness(self._by_feature)

    def too_close(self, closeness: Closeness, _model: nn.Module) -> Tensor:
        if self._has_let_go():
            return self.values.new_zeros(len(closeness.tops))
        return closeness.too_close(self._by_feature)

    def after_step(self, done: int, optimiser: Adam, multipliers: Multipliers) -> None:
        if len(self.loose):
            down = self.vanished(done)
            self.switch_off(self.loose[down])
            self.loose, self.held = self.loose[~down], torch.cat([self.held, self.loose[down]])
        if done == self.steps:
            self.push_weights = multipliers.peaks.ravel().tolist()

    def vanished(self, done: int) -> Tensor:
        """Which of the `loose` columns the push has brought down far enough."""
        importance = self.importance()
        return (importance[self.loose] < NEGLIGIBLE * importance.max()) | (done >= self.settle_from)

    def switch_off(self, columns: Tensor) -> None:
        if len(columns):
            self.values = self.values.index_fill(1, columns, 0)
            self.validation = self.validation[0].index_fill(1, columns, 0), self.validation[1]

    def finished(self) -> Any:
        return self.model

    def batch(self, *by_row: Tensor) -> tuple[Tensor, ...]:
        rows = next(self.batches)
        return by_row if rows is None else tuple(part.index_select(0, rows) for part in by_row)

    def tensor(self, array: Any) -> Tensor:
        return torch.tensor(array, device=self.device)

    def tensors(self, rows: Rows) -> tuple[Tensor, Tensor]:
        return self.tensor(rows.values), self.tensor(rows.labels).long()

    def _has_let_go(self) -> bool:
        return self._must_let_go and not len(self.loose)

    def _batches(self, size: int) -> Iterator[Tensor | None]:
        """Each epoch's rows in a new order, less a short last batch. None stands for them all."""
        rows, random = len(self.labels), torch.Generator().manual_seed(self.seed)
        while True:
            if size >= rows:
                yield None
            else:
                order = torch.randperm(rows, generator=random).to(self.device)
                yield from order[: rows - rows % size].view(-1, size)
