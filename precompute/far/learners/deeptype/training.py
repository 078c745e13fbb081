"""DeepType's schedule: supervised and sparse at first, pruned meanwhile, then clustered as well."""

import math
import warnings
from typing import TYPE_CHECKING

import torch
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from torch import Tensor, nn

from precompute.far.learners.deeptype.network import DeepType, Outputs
from precompute.far.learners.problem import Problem
from precompute.far.learners.pushing import Run
from precompute.far.search.closeness import Closeness
from precompute.far.search.descent import Adam, Multipliers
from precompute.far.search.next_model import CHECK_EVERY

if TYPE_CHECKING:
    from precompute.far.learners.deeptype.learner import DeepTypeLearner

RAMP = 0.1  # share of the steps over which the sparsity weight rises; at once, fits collapse
PRUNE_EVERY = 10
PRUNE_SHARE = 0.6
FLOOR = 256
MODE = "both"


class DeepTypeRun(Run):
    """Once columns are pruned, `values`, `loose` and `held` refer to those that are left."""

    model: DeepType

    def __init__(self, learner: "DeepTypeLearner", problem: Problem, seed: int) -> None:
        super().__init__(learner, problem, seed)
        training = learner.training
        self.steps = training.supervised_steps + training.clustered_steps
        self.learning_rate, self.settle_from = training.learning_rate, training.supervised_steps
        self.batches = self._batches(training.batch)
        self.clusters = min(training.clusters or 2 * problem.classes - 1, len(self.labels))
        self.floor = FLOOR if learner.prune else problem.columns  # the fewest columns to keep
        self._done = 0
        self._own_centres = self.labels  # (training row, unit), from the start of phase 2
        self._latest: Outputs

    def push_from(self, closeness: Closeness, fixed: bool) -> None:
        super().push_from(closeness, fixed)
        # A fixed weight is the paper's own protocol, which has no pruning.
        self.floor = self.problem.columns if fixed else max(self.floor, 2 * closeness.tops.shape[1])

    def loss(self, model: nn.Module) -> Tensor:
        values, labels, centres = self.batch(self.values, self.labels, self._own_centres)
        self._latest = model(values)
        primary, sparsity, cluster = self.model.losses(self._latest, labels, centres)
        total = primary.add(sparsity, alpha=1 - math.exp(-self._done / (RAMP * self.steps)))
        return total + cluster if len(self.model.centres) else total

    def validation_loss(self, model: nn.Module) -> Tensor | float:
        if self._done <= self.settle_from:
            return math.inf
        return torch.stack(self.model.losses(model(self.validation[0]), self.validation[1])).sum()

    def importance(self) -> Tensor:
        return self._latest.importance if torch.is_grad_enabled() else self.model.norms()

    def after_step(self, done: int, optimiser: Adam, multipliers: Multipliers) -> None:
        self._done = done
        super().after_step(done, optimiser, multipliers)
        if len(self.held):
            self.model.first.index_fill_(0, self.held, 0)
        if done < self.settle_from:
            if done % PRUNE_EVERY == 0 and len(self.feature_of) > self.floor:
                self._prune(optimiser)
        elif done in (self.settle_from, self.steps) or done % CHECK_EVERY == 0:
            self._recluster()

    def vanished(self, done: int) -> Tensor:
        """Adam would keep their weights jittering about zero, however hard they are pushed."""
        jitter = self.learning_rate / 2 * math.sqrt(self.model.first.shape[1])
        return self.model.first[self.loose].norm(dim=1) < jitter

    def switch_off(self, columns: Tensor) -> None:
        """Their weights are set to zero instead."""

    def finished(self) -> DeepType:
        with torch.no_grad():
            self._recluster()
        return self.model

    def _prune(self, optimiser: Adam) -> None:
        model, before = self.model, self.model.first
        sizes = model.norms(), model.gradient.norm(dim=1)
        ranks = [size.argsort(descending=True).argsort() for size in sizes]
        best = {"both": torch.minimum(*ranks), "weight": ranks[0], "gradient": ranks[1]}[MODE]
        best[self.held] = len(best)
        best[self.loose] = -1
        size = max(self.floor, int(PRUNE_SHARE * len(best)))
        kept = best.argsort(stable=True)[:size].sort().values
        model.first = nn.Parameter(before.index_select(0, kept))
        model.columns, model.gradient = model.columns[kept], torch.empty_like(model.first)
        optimiser.keep_rows(before, kept, model.first)
        self.values, self.feature_of = self.values.index_select(1, kept), self.feature_of[kept]
        self.validation = self.validation[0].index_select(1, kept), self.validation[1]
        self.loose, self.held = (
            torch.isin(kept, old).nonzero()[:, 0] for old in (self.loose, self.held)
        )

    def _recluster(self) -> None:
        """Run k-means on all the training rows, from the last centres if there are any."""
        model = self.model
        hidden = model(self.values).hidden.nan_to_num()
        start = model.centres.cpu().numpy() if len(model.centres) else "k-means++"
        k_means = KMeans(self.clusters, init=start, n_init=1, random_state=self.seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # equal rows
            k_means.fit(hidden.cpu().numpy())
        model.centres = hidden.new_tensor(k_means.cluster_centers_)
        self._own_centres = model.centres[k_means.labels_]
