"""DeepType's schedule: supervised and sparse at first, pruned meanwhile, then clustered as well."""

import math
import warnings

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
lazy from precompute.far.learners.deeptype.learner import DeepTypeLearner

RAMP = 0.1  # share of the steps over which the sparsity weight rises; at once, fits collapse
PRUNE_EVERY = 4  # steps
KEPT_SHARE = 0.6  # of the columns, at each pruning
FEWEST_COLUMNS = 256  # pruning stops here, or at the number of training rows if that is more
NOISE = 1.7  # on the first layer's sums, times the share of the columns that have been pruned
NOISE_UNITS = 128  # a narrower first layer can bear less noise


class DeepTypeRun(Run):
    """Once columns are pruned, `values`, `loose` and `held` refer to those that are left."""

    model: DeepType

    def __init__(self, learner: DeepTypeLearner, problem: Problem, seed: int) -> None:
        super().__init__(learner, problem, seed)
        training = learner.training
        self.steps = training.supervised_steps + training.clustered_steps
        self.learning_rate, self.settle_from = training.learning_rate, training.supervised_steps
        self.batches = self._batches(training.batch)
        self.clusters = min(training.clusters or 2 * problem.classes - 1, len(self.labels))
        self.fewest = max(FEWEST_COLUMNS, len(self.labels)) if training.prune else problem.columns
        self._association = self.tensor(problem.association())
        sums = min(training.batch, len(self.labels)) * training.hidden[0]
        random = torch.Generator().manual_seed(seed + 1)
        self._noise = torch.randn(2 * sums, generator=random).to(self.device)
        self._done = 0
        self._own_centres = self.labels  # (training row, unit), from the start of phase 2
        self._latest: Outputs

    def push_from(self, closeness: Closeness, fixed: bool) -> None:
        super().push_from(closeness, fixed)
        # A fixed weight is the paper's own protocol, which has no pruning.
        self.fewest = (
            self.problem.columns if fixed else max(self.fewest, 2 * closeness.tops.shape[1])
        )

    def loss(self, model: nn.Module) -> Tensor:
        values, labels, centres = self.batch(self.values, self.labels, self._own_centres)
        self._latest = model(values, self._next_noise(len(values)))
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
            if done % PRUNE_EVERY == 0 and len(self.feature_of) > self.fewest + len(self.loose):
                self._prune(optimiser)
        elif done in (self.settle_from, self.steps) or done % CHECK_EVERY == 0:
            self._recluster()

    def vanished(self, done: int) -> Tensor:
        """Adam would keep their weights jittering about zero, however hard they are pushed."""
        jitter = self.learning_rate / 2 * math.sqrt(self.model.first.shape[1])
        return self.model.norms()[self.loose] < jitter

    def switch_off(self, columns: Tensor) -> None:
        """Their weights are set to zero instead."""

    def finished(self) -> DeepType:
        with torch.no_grad():
            self._recluster()
        return self.model

    def _next_noise(self, rows: int) -> Tensor | None:
        """It stands in for the jitter of the pruned weights, without which the rest overfit.

        Drawing new noise would slow a step by a tenth, so each takes another stretch of one draw.
        """
        pruned = 1 - len(self.feature_of) / self.problem.columns
        if not pruned:
            return None
        size = len(self._noise) // 2
        start = self._done * 7_919 % size
        noise = self._noise[start : start + size].view(rows, -1)
        return NOISE * pruned * math.sqrt(min(1, noise.shape[1] / NOISE_UNITS)) * noise

    def _prune(self, optimiser: Adam) -> None:
        """Keep the columns that rank best by their weights or by their association with the label.

        An old column stays until the push has brought it down.
        """
        model, before = self.model, self.model.first
        sizes = torch.stack([model.norms(), self._association[model.columns]])
        ranks = sizes.argsort(dim=1, descending=True, stable=True).argsort(dim=1).amin(0)
        ranks[self.held], ranks[self.loose] = len(ranks), -1
        size = max(self.fewest + len(self.loose), int(KEPT_SHARE * len(ranks)))
        kept = ranks.argsort(stable=True)[:size].sort().values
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
