"""Adam on one flat array, in eight NumPy calls a step."""

from collections.abc import Iterator

import numpy as np
from numpy import add, divide, multiply, sqrt, square, subtract

from pywasm.network import Floats
from pywasm.recipe import Adam

FORGOTTEN = 1e-26  # a dead neuron's moments only decay, towards numbers that are slow to multiply


class Optimiser:
    """Moves `weights` against whatever the caller writes into `gradient`."""

    def __init__(self, weights: Floats, adam: Adam) -> None:
        self.weights, self.adam = weights, adam
        self.steps_taken = 0
        self._news = np.zeros((2, len(weights)), np.float32)  # the gradient, and its square
        self._moments = np.zeros_like(self._news)  # a decaying sum of each
        self._decay = np.repeat(np.array([[adam.beta1], [adam.beta2]], "f4"), len(weights), axis=1)
        self.gradient: Floats = self._news[0]

    def steps(self, count: int) -> Iterator[None]:
        """Yield `count` times for a new gradient, and take a step after each."""
        weights, news, moments, decay = self.weights, self._news, self._moments, self._decay
        (gradient, squared), (momentum, variance) = news, moments
        change = np.empty_like(weights)
        for rate, epsilon in np.nditer(self._schedule(count)):
            yield
            square(gradient, squared)
            multiply(moments, decay, moments)
            add(moments, news, moments)
            sqrt(variance, change)
            add(change, epsilon, change)
            divide(momentum, change, change)
            multiply(change, rate, change)
            subtract(weights, change, weights)
        moments[np.abs(moments) < FORGOTTEN] = 0
        self.steps_taken += count

    def _schedule(self, count: int) -> tuple[Floats, Floats]:
        """Each coming step's rate and epsilon.

        Adam's (1 - beta) factors and its bias corrections are the same for every weight, so
        they are folded into these two numbers.
        """
        adam = self.adam
        step = self.steps_taken + np.arange(1, count + 1)
        first = (1 - adam.beta1) / (1 - adam.beta1**step)
        second = np.sqrt((1 - adam.beta2) / (1 - adam.beta2**step))
        return (adam.rate * first / second).astype("f4"), (adam.epsilon / second).astype("f4")
