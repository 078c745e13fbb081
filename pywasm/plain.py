"""One neural network, trained the plain way: forward, backward, then a step of Adam."""

from collections.abc import Callable

import numpy as np
from numpy import ndarray as Array


def forward(weights: list[Array], x: Array) -> tuple[Array, Array]:
    """The hidden neurons' outputs, and the chance of orange, for each row of x."""
    W1, b1, W2, b2 = weights
    hidden = np.maximum(x @ W1.T + b1, 0)  # ReLU
    logit = hidden @ W2 + b2
    return hidden, 1 / (1 + np.exp(-logit))  # sigmoid


def backward(weights: list[Array], x: Array, y: Array) -> list[Array]:
    """The gradient of the mean cross-entropy loss, by the chain rule from the output back."""
    hidden, chance = forward(weights, x)
    d_logit = (chance - y) / len(y)
    d_hidden = d_logit[:, None] * weights[2]
    d_sum = d_hidden * (hidden > 0)  # ReLU's slope is 1 where it is on, and 0 elsewhere
    return [d_sum.T @ x, d_sum.sum(0), hidden.T @ d_logit, d_logit.sum()]


def train(x: Array, y: Array, seed: int, neurons: int, epochs: int) -> Callable[[Array], Array]:
    """Fit points x, of shape (rows, 2), to labels y, which are 1 for orange and 0 for purple."""
    start, shuffle = np.random.RandomState(seed), np.random.default_rng(seed)

    def draw(inputs: int, *shape: int) -> Array:  # PyTorch's own draws, within ±1 / √inputs
        return np.array((start.randint(2**24, size=shape) / 2**23 - 1) / inputs**0.5)

    weights = [draw(2, neurons, 2), draw(2, neurons), draw(neurons, neurons), draw(neurons)]
    m, v = [0 * w for w in weights], [0 * w for w in weights]  # Adam's two running means
    rate, beta1, beta2, step = 0.01, 0.9, 0.999, 0
    batch_size = round(len(x) ** 0.5)

    for _ in range(epochs):
        order = shuffle.permutation(len(x))
        for first in range(0, len(x), batch_size):
            batch = order[first : first + batch_size]
            step += 1
            for i, gradient in enumerate(backward(weights, x[batch], y[batch])):
                m[i] = beta1 * m[i] + (1 - beta1) * gradient
                v[i] = beta2 * v[i] + (1 - beta2) * gradient**2
                m_hat, v_hat = m[i] / (1 - beta1**step), v[i] / (1 - beta2**step)
                weights[i] -= rate * m_hat / (np.sqrt(v_hat) + 1e-8)

    return lambda points: forward(weights, points)[1]  # the predictor: above 0.5 is orange
