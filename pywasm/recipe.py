"""The training settings, shared by the NumPy and PyTorch trainers."""

import math
from dataclasses import dataclass

RECIPE_VERSION = 1  # raise it when a seed would give another fit: stored fits then go stale
EPOCHS = 500


@dataclass(frozen=True)
class Adam:
    """PyTorch's Adam. The chapter prints beta2 = 0.9999, but its published fits used 0.999."""

    rate: float = 0.01
    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8

    def __post_init__(self) -> None:
        if not 0 < self.rate < math.inf:
            raise ValueError(f"The learning rate must be above 0, not {self.rate!r}.")
        for beta in self.beta1, self.beta2:
            if not 0 <= beta < 1:
                raise ValueError(f"Each beta must be at least 0 and below 1, not {beta!r}.")


def batch_size(rows: int) -> int:
    """Rows in a batch. An epoch ends with a shorter batch of what is left."""
    return round(math.sqrt(rows))
