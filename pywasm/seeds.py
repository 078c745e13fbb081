"""The two things a seed decides: where a network starts, and the order of its training rows."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pywasm.limits import MAX_NEURONS, MAX_SEED, check_whole
from pywasm.network import Network, count_parameters


def start(seed: int, neurons: int, inputs: int = 2) -> Network:
    """The weights that `torch.manual_seed(seed)` and two default `nn.Linear` layers give."""
    check_whole("A seed", seed, 0, MAX_SEED)
    check_whole("The number of neurons", neurons, 1, MAX_NEURONS)
    # PyTorch and RandomState share the Mersenne Twister. PyTorch keeps 24 bits of each draw.
    draws = np.random.RandomState(seed).randint(
        0, 2**32, count_parameters(neurons, inputs), dtype=np.uint32
    )
    uniform = (draws & 0xFFFFFF) / 2**24
    fan_in = np.repeat([inputs, neurons], [(inputs + 1) * neurons, neurons + 1])
    bound = (1 / np.sqrt(fan_in)).astype(np.float32)
    return Network(((2 * uniform - 1) * bound).astype(np.float32), inputs)


def orders(seed: int, rows: int) -> Iterator[NDArray[np.intp]]:
    """The order of the training rows in epoch 1, epoch 2, and so on."""
    check_whole("A seed", seed, 0, MAX_SEED)
    random = np.random.default_rng(seed)
    while True:
        yield random.permutation(rows)
