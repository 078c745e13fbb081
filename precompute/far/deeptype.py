"""Training a DeepType model: supervised and sparse at first, then clustered as well."""

import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import torch
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from torch import Tensor
from torch.nn.functional import cross_entropy

from precompute.far.closeness import Closeness, Reliance
from precompute.far.descent import Push, descend
from precompute.far.network import DeepType, Outputs, cluster_loss
from precompute.formats.far_settings import Training

ROUND = 25  # steps of phase 2 between runs of k-means, and between checkpoints
RAMP = 0.1  # share of the steps over which the sparsity weight rises; at once, fits collapse


class Rows(NamedTuple):
    values: Tensor  # (row, feature)
    labels: Tensor  # (row,)


class Losses(NamedTuple):
    """The three terms of DeepType's loss, each already weighted."""

    primary: Tensor
    sparsity: Tensor
    cluster: Tensor


@dataclass(frozen=True)
class Repulsion:
    """What makes a fit a far model. Without a `weight`, a checkpoint must be far enough."""

    closeness: Closeness
    weight: float | None = None


class Trainer:
    def __init__(
        self,
        train: Rows,
        validation: Rows,
        classes: int,
        training: Training,
        seed: int,
        repulsion: Repulsion | None = None,
    ) -> None:
        self.train, self.validation, self.training, self.seed = train, validation, training, seed
        rows, features = train.values.shape
        random = torch.Generator().manual_seed(seed)
        self.model = DeepType(features, training.hidden, classes, random).to(train.values.device)
        self.steps = training.supervised_steps + training.clustered_steps
        self.clusters = min(training.clusters or 2 * classes - 1, rows)
        self.closeness = repulsion.closeness if repulsion else None
        references, weight = (
            (len(repulsion.closeness.tops), repulsion.weight) if repulsion else (0, 0)
        )
        self.push = Push(references, weight, self.steps)
        self.pins = None
        if isinstance(self.closeness, Reliance):
            self.pins = _Pins(torch.unique(self.closeness.tops), training)
        self.centres: Tensor | None = None  # (cluster, unit), from the start of phase 2
        self._own_centres: Tensor | None = None  # (training row, unit)
        self._batches = _batches(rows, training.batch, random)

    def run(self) -> bool:
        """Train, and keep the best checkpoint of phase 2. False if none was usable."""
        return descend(
            self.model,
            self._objective,
            self._after_step,
            steps=self.steps,
            learning_rate=self.training.learning_rate,
            settle_from=self.training.supervised_steps,
        )

    def losses(self, outputs: Outputs, labels: Tensor, centres: Tensor | None) -> Losses:
        """`centres` has each row's own centre, or is None in phase 1."""
        primary = cross_entropy(outputs.logits, labels)
        sparsity = self.training.sparsity_weight * outputs.importance.sum()
        if centres is None:
            return Losses(primary, sparsity, primary.new_zeros(()))
        cluster = self.training.cluster_weight * cluster_loss(outputs.hidden, centres)
        return Losses(primary, sparsity, cluster)

    def recluster(self) -> Tensor:
        """Run k-means on all the training rows, from the last centres if there are any."""
        hidden = self.model(self.train.values).hidden.nan_to_num()
        start = "k-means++" if self.centres is None else self.centres.cpu().numpy()
        k_means = KMeans(self.clusters, init=start, n_init=1, random_state=self.seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # equal rows
            k_means.fit(hidden.cpu().numpy())
        self.centres = torch.from_numpy(k_means.cluster_centers_).to(hidden)
        self._own_centres = self.centres[k_means.labels_]
        return self.centres

    def _objective(self, step: int) -> Tensor:
        batch = next(self._batches).to(self.train.values.device)
        outputs = self.model(self.train.values.index_select(0, batch))
        centres = None if self._own_centres is None else self._own_centres.index_select(0, batch)
        primary, sparsity, cluster = self.losses(outputs, self.train.labels[batch], centres)
        total = primary.add(sparsity, alpha=1 - math.exp(-step / (RAMP * self.steps))) + cluster
        return total + self._penalty(outputs.importance) if self.closeness else total

    def _penalty(self, importance: Tensor) -> Tensor:
        assert self.closeness
        return self.push.penalty(self.closeness(importance), self.closeness.too_close(importance))

    def _after_step(self, done: int) -> float:
        """At the end of each round of phase 2: new centres, then the combined validation loss."""
        if self.pins:
            self.pins.hold(self.model.first)
        clustered = done - self.training.supervised_steps
        if clustered < 0 or (clustered % ROUND and done < self.steps):
            return math.inf
        centres = self.recluster()
        if clustered == 0:
            return math.inf
        outputs = self.model(self.validation.values)
        own = centres[nearest(outputs.hidden, centres)]
        total = sum(self.losses(outputs, self.validation.labels, own))
        if self.closeness and not self.push.sets_itself:
            total += self._penalty(outputs.importance)
        elif self.closeness and self.closeness.too_close(outputs.importance).any():
            return math.inf
        return float(total)


class _Pins:
    """Holds each old feature's weights at zero, once the push has brought them down to there.

    Adam would keep them jittering about zero, the more so the harder they are pushed.
    """

    def __init__(self, old: Tensor, training: Training) -> None:
        self.loose, self.pinned = old, old[:0]
        self.jitter = training.learning_rate / 2 * math.sqrt(training.hidden[0])

    def hold(self, weights: Tensor) -> None:
        if len(self.loose):
            down = torch.linalg.vector_norm(weights[self.loose], dim=1) < self.jitter
            self.loose, self.pinned = self.loose[~down], torch.cat([self.pinned, self.loose[down]])
        weights.index_fill_(0, self.pinned, 0)


def nearest(hidden: Tensor, centres: Tensor) -> Tensor:
    return torch.cdist(hidden, centres).argmin(1)


def _batches(rows: int, size: int, random: torch.Generator) -> Iterator[Tensor]:
    """Each epoch's rows in a new order. A short last batch would only add noise, so it is cut."""
    size = min(size, rows)
    while True:
        yield from torch.randperm(rows, generator=random)[: rows - rows % size].view(-1, size)
