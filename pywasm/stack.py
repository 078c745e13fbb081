"""Networks of one width, trained side by side, so that one NumPy call serves them all.

In WebAssembly a call costs about a microsecond and a fit has 35,500 steps. So a step makes few
calls, and each writes into an array made beforehand: the last argument of a call is its result.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy import add, divide, exp, matmul, multiply, signbit, sqrt, square, subtract, vecdot
from numpy.typing import NDArray

from pywasm.data import Sample
from pywasm.network import Floats, Network
from pywasm.recipe import Adam, batch_size

Rows = NDArray[np.intp]  # (model, row): which training rows each model sees

# Arithmetic on numbers under 1e-38 is fifty times slower. This is too small to move a weight.
NEGLIGIBLE = 1e-18


class Stack:
    """The output bias is kept as the weight of one more neuron, whose value is always 1."""

    def __init__(self, starts: Sequence[Network], sample: Sample, adam: Adam) -> None:
        self.models, self.neurons, self.inputs = len(starts), starts[0].neurons, starts[0].inputs
        self.adam = adam
        self.steps_taken = 0

        size = (self.neurons + 1) * self.models * (self.inputs + 2)
        self.weights = np.zeros(size, np.float32)
        self.output_weights, self.hidden_weights = self._layers(self.weights)
        for model, network in enumerate(starts):
            self.hidden_weights[:-1, model, :-1] = network.hidden_weights
            self.hidden_weights[:-1, model, -1] = network.hidden_biases
            self.output_weights[:, model] = [*network.output_weights, network.output_bias]
        self.hidden_weights[-1, :, -1] = 1

        # The constant neuron's own weights come last, where Adam does not reach them.
        self.learned = size - self.hidden_weights[-1].size
        self.gradient_and_square = np.zeros((2, self.learned), np.float32)
        self.moments = np.zeros((2, self.learned), np.float32)

        rows, size = len(sample.labels), batch_size(len(sample.labels))
        edges = [(first, min(first + size, rows)) for first in range(0, rows, size)]
        by_size = {n: self._backpropagation(sample, n) for n in {b - a for a, b in edges}}
        self.batches = [(np.s_[:, a:b], by_size[b - a]) for a, b in edges]

    def train_epoch(self, order: Rows) -> None:
        """Take one step of Adam on each batch."""
        weights, moments, news = (
            self.weights[: self.learned],
            self.moments,
            self.gradient_and_square,
        )
        (gradient, squared), (momentum, variance) = news, moments
        decay = np.repeat(np.float32([[self.adam.beta1], [self.adam.beta2]]), self.learned, axis=1)
        change = np.empty_like(weights)

        with np.errstate(all="ignore"):  # a sure prediction overflows exp, which is harmless
            for (batch, backpropagate), (rate, epsilon) in zip(
                self.batches, self._schedule(), strict=True
            ):
                backpropagate(order[batch])
                square(gradient, squared)
                multiply(moments, decay, moments)
                add(moments, news, moments)
                sqrt(variance, change)
                add(change, epsilon, change)
                divide(momentum, change, change)
                multiply(change, rate, change)
                subtract(weights, change, weights)
            moments[np.abs(moments) < NEGLIGIBLE * 1e-8] = 0  # those of a dead neuron only decay
        self.steps_taken += len(self.batches)

    def networks(self) -> list[Network]:
        """A copy of each model as it is now."""
        hidden = self.hidden_weights[:-1].swapaxes(0, 1)
        parts = hidden[:, :, :-1].reshape(self.models, -1), hidden[:, :, -1], self.output_weights.T
        return [Network(weights, self.inputs) for weights in np.hstack(parts)]

    def _backpropagation(self, sample: Sample, rows: int) -> Callable[[Rows], None]:
        """A function that writes the gradient of the mean loss on a batch of so many rows."""
        models, neurons, columns = self.models, self.neurons, self.inputs + 1
        # Inputs are negated, and so everything up to the logit is. Then the sign bit says which
        # neurons fire (np.maximum is ten times slower), and the sigmoid needs no minus.
        ones = np.ones(len(sample.labels))
        table = np.column_stack([-sample.points, -ones, sample.labels / rows - NEGLIGIBLE])
        table = table.astype(np.float32, order="C")
        one, share = np.array(1, np.float32), np.array(1 / rows, np.float32)

        gathered = np.empty((models, rows, columns + 1), np.float32)
        by_column = gathered.transpose(2, 0, 1)
        batch = np.empty((columns + 1, models, rows), np.float32)
        inputs, targets = batch[:-1], batch[-1]
        hidden = np.full((neurons + 1, models, rows), -1, np.float32)
        gates = np.ones((neurons + 1, models, rows), np.float32)
        fires = np.empty((neurons, models, rows), np.bool_)
        error = np.empty((models, rows), np.float32)
        pull = np.empty((neurons + 1, models, columns), np.float32)  # sum of gate × input × error

        # Views: of the real neurons alone, and with the model axis first, as matmul wants it.
        real_hidden, real_gates, real_pull = hidden[:-1], gates[:-1], pull[:-1]
        fires_as_bytes = fires.view(np.uint8)  # these turn into floats three times faster
        hidden_weights, real_output_weights = self.hidden_weights, self.output_weights[:-1, :, None]
        output_gradient, hidden_gradient = self._layers(self.gradient_and_square[0])
        first_layer = [a.swapaxes(0, 1) for a in (hidden_weights[:-1], inputs, real_hidden)]
        second_layer = [self.output_weights.T[:, None], hidden.swapaxes(0, 1), error[:, None]]
        summing = [gates.swapaxes(0, 1), inputs.transpose(1, 2, 0), pull.swapaxes(0, 1)]

        def backpropagate(order: Rows) -> None:
            table.take(order, 0, gathered, "clip")
            batch[...] = by_column

            matmul(*first_layer)
            signbit(real_hidden, fires)
            real_gates[...] = fires_as_bytes
            multiply(real_hidden, real_gates, real_hidden)  # ReLU
            matmul(*second_layer)

            exp(error, error)
            add(error, one, error)
            divide(share, error, error)  # the sigmoid, over the number of rows
            subtract(targets, error, error)

            multiply(inputs, error, inputs)
            matmul(*summing)
            multiply(real_pull, real_output_weights, hidden_gradient)
            vecdot(pull, hidden_weights, output_gradient)

        return backpropagate

    def _schedule(self) -> Floats:  # (step, 2)
        """This epoch's rates and epsilons.

        Our moments are plain decaying sums. Adam's (1 - beta) factors and its bias corrections
        are the same for every weight, so they are folded into these two numbers.
        """
        adam = self.adam
        step = self.steps_taken + np.arange(1, len(self.batches) + 1)
        first = (1 - adam.beta1) / (1 - adam.beta1**step)
        second = np.sqrt((1 - adam.beta2) / (1 - adam.beta2**step))
        return np.column_stack([adam.rate * first / second, adam.epsilon / second]).astype("f4")

    def _layers(self, flat: Floats) -> tuple[Floats, Floats]:
        """Views of a flat buffer: output (neuron, model) and hidden (neuron, model, input)."""
        split = (self.neurons + 1) * self.models
        return (
            flat[:split].reshape(-1, self.models),
            flat[split:].reshape(-1, self.models, self.inputs + 1),
        )
