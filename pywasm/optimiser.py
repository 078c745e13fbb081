"""Adam on one flat array, in eight NumPy calls a step. plain.py has it in the textbook's form."""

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
        # Adam's m and v lie side by side, as do the gradient and its square, so that one call
        # updates both.
        self._gradients = np.zeros((2, len(weights)), np.float32)
        self._moments = np.zeros_like(self._gradients)
        self._betas = np.repeat(np.array([[adam.beta1], [adam.beta2]], "f4"), len(weights), axis=1)
        self.gradient: Floats = self._gradients[0]
        self._squared, self._m, self._v = self._gradients[1], self._moments[0], self._moments[1]
        self._change = np.empty_like(weights)

    def schedule(self, count: int) -> np.nditer:
        """The rate and the epsilon to give each of the next `count` steps.

        Adam's (1 - beta) factors and its bias corrections are the same for every weight, so
        they are folded into these two numbers.
        """
        adam = self.adam
        step = self.steps_taken + np.arange(1, count + 1)
        first = (1 - adam.beta1) / (1 - adam.beta1**step)
        second = np.sqrt((1 - adam.beta2) / (1 - adam.beta2**step))
        rates, epsilons = adam.rate * first / second, adam.epsilon / second
        return np.nditer((rates.astype("f4"), epsilons.astype("f4")))

    def step(self, rate: Floats, epsilon: Floats) -> None:
        weights, moments, change = self.weights, self._moments, self._change
        square(self.gradient, self._squared)
        multiply(moments, self._betas, moments)
        add(moments, self._gradients, moments)
        sqrt(self._v, change)
        add(change, epsilon, change)
        divide(self._m, change, change)
        multiply(change, rate, change)
        subtract(weights, change, weights)
        self.steps_taken += 1

    def forget_tiny_moments(self) -> None:
        self._moments[np.abs(self._moments) < FORGOTTEN] = 0
