"""The stacked PyTorch trainer. Data, starts and shuffles come from `pywasm`, as in the browser."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from precompute.seeds.step import LANES, Step
from pywasm import Adam, Network, Sample
from pywasm.recipe import batch_size
from pywasm.seeds import orders, start


def train(
    sample: Sample,
    widths: Sequence[int],
    seeds: Sequence[int],
    epochs: int,
    adam: Adam,
    step: Step,
    device: str = "cpu",
) -> dict[int, list[Network]]:
    """For each width, one network a seed. The widths share each epoch's shuffled batches."""
    blocks = -(-len(seeds) // LANES)
    batches = Batches(sample, seeds, blocks, device)
    stacks = {width: _stack(width, seeds, blocks, device) for width in widths}

    torch.set_flush_denormal(True)  # a dead neuron's momentum decays into these slow numbers
    try:
        for epoch in range(epochs):
            schedule = _schedule(adam, epoch * len(batches), len(batches)).to(device)
            for (batch, shares), rates in zip(batches.next_epoch(), schedule, strict=True):
                for neurons, output_bias in stacks.values():
                    step(neurons, output_bias, batch, shares, rates)
    finally:
        torch.set_flush_denormal(False)
    return {width: _networks(*stack)[: len(seeds)] for width, stack in stacks.items()}


class Batches:
    """Every seed's batches. Spare lanes and the short last batch are padded with row 0."""

    def __init__(self, sample: Sample, seeds: Sequence[int], blocks: int, device: str) -> None:
        self.rows, size = len(sample.labels), batch_size(len(sample.labels))
        count = -(-self.rows // size)
        self.shuffles = [orders(seed, self.rows) for seed in seeds]
        self.order = np.zeros((blocks * LANES, count * size), np.int32)  # (model, row)
        self.shape = blocks, LANES, count, size

        columns = np.vstack([sample.points.T, sample.labels]).astype(np.float32, order="C")
        self.columns = torch.from_numpy(columns).to(device)
        real = (torch.arange(count * size, device=device) < self.rows).view(count, size, 1)
        self.shares = list(real / real.sum(1, keepdim=True))

    def __len__(self) -> int:
        return len(self.shares)

    def next_epoch(self) -> Iterator[tuple[Tensor, Tensor]]:
        """Each batch and its rows' shares. One tensor is refilled, so that it stays in cache."""
        for model, shuffles in enumerate(self.shuffles):
            self.order[model, : self.rows] = next(shuffles)
        order = torch.from_numpy(self.order).to(self.columns.device)
        by_batch = order.view(self.shape).permute(2, 0, 3, 1)  # (batch, block, row, lane)
        index = order.new_empty(by_batch.shape[1:])
        batch = self.columns.new_empty(3, *index.shape)
        flat_index, flat_batch = index.view(-1), batch.view(3, -1)
        for rows, shares in zip(by_batch, self.shares, strict=True):
            index.copy_(rows)
            torch.index_select(self.columns, 1, flat_index, out=flat_batch)
            yield batch, shares


def _stack(width: int, seeds: Sequence[int], blocks: int, device: str) -> tuple[Tensor, Tensor]:
    """Each seed's start, with Adam's moments at zero, in the shapes that `step` takes."""
    neurons, output_bias = torch.zeros(3, 4, blocks, width, LANES), torch.zeros(3, blocks, LANES)
    for model, seed in enumerate(seeds):
        block, lane = divmod(model, LANES)
        network = start(seed, width)
        weights = [*network.hidden_weights.T, network.hidden_biases, network.output_weights]
        neurons[0, :, block, :, lane] = torch.from_numpy(np.array(weights))
        output_bias[0, block, lane] = network.output_bias
    return neurons.to(device), output_bias.to(device)


def _networks(neurons: Tensor, output_bias: Tensor) -> list[Network]:
    by_model = neurons[0].permute(1, 3, 2, 0).flatten(0, 1)  # (model, neuron, weight)
    hidden_weights, rest = by_model[..., :2].flatten(1), by_model[..., 2:].mT.flatten(1)
    flat = torch.hstack([hidden_weights, rest, output_bias[0].view(-1, 1)])
    return [Network(weights) for weights in flat.cpu().numpy()]


def _schedule(adam: Adam, taken: int, count: int) -> Tensor:
    """Adam's numbers for the next steps, with its bias corrections folded into the first two."""
    steps = np.arange(taken + 1, taken + count + 1)
    correction = np.sqrt(1 - adam.beta2**steps)
    rate, epsilon = adam.rate * correction / (1 - adam.beta1**steps), adam.epsilon * correction
    betas = np.tile([adam.beta1, 1 - adam.beta1, adam.beta2, 1 - adam.beta2], (count, 1))
    return torch.from_numpy(np.column_stack([rate, epsilon, betas])).float()
