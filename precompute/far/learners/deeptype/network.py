"""DeepType's network and loss: two sigmoid layers, a weight norm for each column, and clusters."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from precompute.far.learners.deeptype.first_layer import first_layer


class Outputs(NamedTuple):
    logits: Tensor  # (row, class)
    hidden: Tensor  # (row, unit): the last hidden layer, in which patients are clustered
    importance: Tensor  # (column read,): the norm of each one's first-layer weights


class Losses(NamedTuple):
    """The three terms of DeepType's loss, each already weighted."""

    primary: Tensor
    sparsity: Tensor
    cluster: Tensor


class DeepType(nn.Module):
    """Starts as PyTorch's own layers would, but from `random` and not the global generator."""

    def __init__(
        self,
        widths: tuple[int, int, int, int],
        sparsity_weight: float,
        cluster_weight: float,
        random: torch.Generator,
    ) -> None:
        super().__init__()
        self.sparsity_weight, self.cluster_weight = sparsity_weight, cluster_weight

        def layer(inputs: int, units: int) -> tuple[nn.Parameter, nn.Parameter]:
            bound = inputs**-0.5
            weights = torch.empty(inputs, units).uniform_(-bound, bound, generator=random)
            biases = torch.empty(units).uniform_(-bound, bound, generator=random)
            return nn.Parameter(weights), nn.Parameter(biases)

        # Weights are (input, unit), so that each column's lie together in memory.
        self.first, self.first_bias = layer(*widths[:2])
        self.second, self.second_bias = layer(*widths[1:3])
        self.last, self.last_bias = layer(*widths[2:])
        self.columns: Tensor  # those that pruning has left
        self.centres: Tensor  # (cluster, unit): none until phase 2
        self.gradient: Tensor  # the first layer's, at the latest step
        self.register_buffer("columns", torch.arange(widths[0]), persistent=False)
        self.register_buffer("centres", torch.zeros(0, widths[2]), persistent=False)
        self.register_buffer("gradient", torch.empty_like(self.first), persistent=False)

    def read(self, values: Tensor) -> Tensor:
        """The columns of a whole table that `forward` takes."""
        return values.index_select(1, self.columns)

    def forward(self, values: Tensor, noise: Tensor | None = None) -> Outputs:
        sums, importance = first_layer(values, self.first, self.gradient, self.training)
        if noise is not None:
            sums.add_(noise)
        hidden = sums.add_(self.first_bias).sigmoid_()
        hidden = torch.addmm(self.second_bias, hidden, self.second).sigmoid_()
        return Outputs(torch.addmm(self.last_bias, hidden, self.last), hidden, importance)

    def norms(self) -> Tensor:
        norms: Tensor = torch.linalg.vector_norm(self.first, dim=1)
        return norms

    def losses(self, outputs: Outputs, labels: Tensor, centres: Tensor | None = None) -> Losses:
        """`centres` has each row's own centre. By default that is the nearest."""
        primary = cross_entropy(outputs.logits, labels)
        sparsity = self.sparsity_weight * outputs.importance.sum()
        if not len(self.centres):
            return Losses(primary, sparsity, primary.new_zeros(()))
        if centres is None:
            centres = self.centres[nearest(outputs.hidden, self.centres)]
        # The distances are not squared, as in `torch-deeptype`.
        distances = torch.linalg.vector_norm(outputs.hidden - centres, dim=1)
        return Losses(primary, sparsity, self.cluster_weight * distances.mean())


def nearest(hidden: Tensor, centres: Tensor) -> Tensor:
    return torch.cdist(hidden, centres).argmin(1)
