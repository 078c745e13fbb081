"""The recipe as anyone would first write it in PyTorch: one model at a time.

It is the yardstick for speed, and the tests' reference for the weights.
"""

import statistics
import time

import numpy as np
import torch
from torch import nn

from pywasm import Adam, Network, Sample
from pywasm.recipe import EPOCHS, batch_size


def train(
    sample: Sample, neurons: int, seed: int, epochs: int = EPOCHS, adam: Adam = Adam()
) -> Network:
    points = torch.from_numpy(sample.points)
    labels = torch.from_numpy(sample.labels).float().unsqueeze(1)
    rows, inputs = points.shape
    torch.manual_seed(seed)
    model = nn.Sequential(
        nn.Linear(inputs, neurons), nn.ReLU(), nn.Linear(neurons, 1), nn.Sigmoid()
    )
    optimiser = torch.optim.Adam(model.parameters(), adam.rate, (adam.beta1, adam.beta2))
    random = np.random.default_rng(seed)
    for _ in range(epochs):
        for batch in torch.split(torch.from_numpy(random.permutation(rows)), batch_size(rows)):
            optimiser.zero_grad()
            torch.autograd.backward(
                nn.functional.binary_cross_entropy(model(points[batch]), labels[batch])
            )
            optimiser.step()
    return Network(nn.utils.parameters_to_vector(model.parameters()).detach().numpy(), inputs)


def seconds_a_fit(sample: Sample, neurons: int, epochs: int = 100) -> float:
    """One core's time for a full fit: the median of three shorter ones, scaled up."""
    torch.set_num_threads(1)
    train(sample, neurons, 0, epochs=1)  # the first step imports more of torch
    times = []
    for seed in 1, 2, 3:
        began = time.perf_counter()
        train(sample, neurons, seed, epochs)
        times.append(time.perf_counter() - began)
    return statistics.median(times) * EPOCHS / epochs
