"""Differentiable ranks (Blondel et al. 2020), from torchsort or, where it is not built, SciPy."""

import torch
from scipy.optimize import isotonic_regression
from torch import Tensor

try:
    import torchsort
except ImportError:  # also raised by a build that was made for another version of torch
    torchsort = None


def soft_rank(values: Tensor, strength: float) -> Tensor:
    """Ranks from 1 for the smallest. Values closer than about `strength` share their ranks."""
    # In float32, values / strength swallows the differences between ranks.
    precise = values.cpu().double()
    if torchsort is None:
        return isotonic_soft_rank(precise, strength)
    ranks: Tensor = torchsort.soft_rank(precise[None], regularization_strength=strength)[0]
    return ranks


def isotonic_soft_rank(values: Tensor, strength: float) -> Tensor:
    """The same projection: SciPy finds the pooled blocks, and autograd sees their means."""
    scaled, order = (values / strength).sort()
    excess = scaled - torch.arange(1, len(values) + 1)
    sizes = torch.from_numpy(isotonic_regression(excess.detach().numpy()).blocks).diff()
    block = torch.repeat_interleave(sizes)
    means = excess.new_zeros(len(sizes)).index_add(0, block, excess) / sizes
    return (scaled - means[block])[order.argsort()]
