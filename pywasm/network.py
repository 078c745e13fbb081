"""The network: Linear(inputs, neurons), ReLU, Linear(neurons, 1), sigmoid."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Labels = NDArray[np.bool_]  # True is class A


def count_parameters(neurons: int, inputs: int = 2) -> int:
    """Weights and biases in a network of this size."""
    return (inputs + 2) * neurons + 1


@dataclass(frozen=True, eq=False)
class Network:
    """One network's parameters, flat, in the order in which PyTorch creates them."""

    weights: Floats  # hidden weights (row by row), hidden biases, output weights, output bias
    inputs: int = 2

    @property
    def neurons(self) -> int:
        return (len(self.weights) - 1) // (self.inputs + 2)

    @property
    def hidden_weights(self) -> Floats:  # (neuron, input)
        return self.weights[: self.neurons * self.inputs].reshape(self.neurons, self.inputs)

    @property
    def hidden_biases(self) -> Floats:  # (neuron,)
        return self.weights[self.neurons * self.inputs : -self.neurons - 1]

    @property
    def output_weights(self) -> Floats:  # (neuron,)
        return self.weights[-self.neurons - 1 : -1]

    @property
    def output_bias(self) -> float:
        return float(self.weights[-1])

    def logits(self, points: Floats) -> NDArray[np.float64]:
        """The output before the sigmoid, for points of shape (row, input)."""
        # float64, like the browser's forward pass, so both put every point on the same side.
        hidden = points.astype(np.float64) @ self.hidden_weights.T + self.hidden_biases
        return np.asarray(np.maximum(hidden, 0) @ self.output_weights + self.output_bias)

    def predict(self, points: Floats) -> Labels:
        return self.logits(points) > 0
