"""Networks side by side, and their gradients: one NumPy call serves every width and seed.

In WebAssembly a call costs about a microsecond and a fit has 35,500 steps. So a step makes few
calls, and each writes into an array made beforehand: the last argument of a call is its result.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy import add, divide, exp, matmul, multiply, signbit, subtract, vecdot
from numpy.typing import NDArray

from pywasm.data import Sample
from pywasm.network import Floats, Network, count_parameters

Rows = NDArray[np.intp]  # (seed, row): which training rows each seed's networks see

# Arithmetic on numbers under 1e-38 is fifty times slower. This keeps errors above that, and is
# too small to move a weight.
ERROR_FLOOR = 1e-18


class Stack:
    """The weights of a table of networks, a row a width and a column a seed, in one flat array."""

    def __init__(self, networks: Sequence[Sequence[Network]]) -> None:
        widths = [row[0].neurons for row in networks]
        self.seeds, self.inputs = len(networks[0]), networks[0][0].inputs
        self.neurons = sum(widths)  # the widths share one neuron axis, each owning a span of it
        self.spans = [slice(*ends) for ends in pairwise(accumulate(widths, initial=0))]

        size = self.seeds * sum(count_parameters(width, self.inputs) for width in widths)
        self.weights = np.empty(size, np.float32)
        hidden, output, bias = self._layers(self.weights)
        for width, span in enumerate(self.spans):
            for seed, network in enumerate(networks[width]):
                hidden[span, seed, :-1] = network.hidden_weights
                hidden[span, seed, -1] = network.hidden_biases
                output[span, seed] = network.output_weights
                bias[width, seed] = network.output_bias

    def networks(self) -> list[list[Network]]:
        """A copy of the table as it is now."""
        hidden, output, bias = self._layers(self.weights)

        def network(width: int, span: slice, seed: int) -> Network:
            first = hidden[span, seed]
            parts = first[:, :-1], first[:, -1], output[span, seed], bias[width, seed]
            return Network(np.concatenate(parts, axis=None), self.inputs)

        return [
            [network(width, span, seed) for seed in range(self.seeds)]
            for width, span in enumerate(self.spans)
        ]

    def backpropagation(
        self, sample: Sample, rows: int, gradient: Floats
    ) -> Callable[[Rows], None]:
        """A function that fills `gradient` with that of the mean loss on a batch of `rows` rows."""
        seeds, neurons, widths, columns = self.seeds, self.neurons, len(self.spans), self.inputs + 1
        hidden_weights, output_weights, output_bias = self._layers(self.weights)
        hidden_gradient, output_gradient, bias_gradient = self._layers(gradient)

        # The hidden bias is the weight of one more input, always 1. Inputs are negated, and so
        # is everything up to the logit. Then the sign bit says which neurons fire (np.maximum
        # is ten times slower), and the sigmoid needs no minus.
        ones = np.ones(len(sample.labels))
        table = np.column_stack([-sample.points, -ones, sample.labels / rows - ERROR_FLOOR])
        table = table.astype(np.float32, order="C")
        one, share = np.array(1, np.float32), np.array(1 / rows, np.float32)

        gathered = np.empty((seeds, rows, columns + 1), np.float32)
        batch = np.empty((columns + 1, seeds, rows), np.float32)
        inputs, targets = batch[:-1], batch[-1:]
        hidden = np.empty((neurons, seeds, rows), np.float32)
        fires = np.empty((neurons, seeds, rows), np.bool_)
        gates = np.empty((neurons, seeds, rows), np.float32)  # `fires` as 0 or 1
        error = np.empty((widths, seeds, rows), np.float32)
        blame = np.empty((widths, columns, seeds, rows), np.float32)  # input × error
        pull = np.empty((neurons, seeds, columns), np.float32)  # blame, summed where it fires

        # Views of those arrays. A matmul takes one width, with the seed axis first.
        by_column, fires_as_bytes = gathered.transpose(2, 0, 1), fires.view(np.uint8)
        bias_column, weight_column = output_bias[..., None], output_weights[..., None]
        error_by_input = error[:, None]
        first_layer, second_layer, sums = [], [], []
        for width, span in enumerate(self.spans):
            own_weights, own_hidden, own_gates, own_pull = (
                array[span].swapaxes(0, 1) for array in (hidden_weights, hidden, gates, pull)
            )
            first_layer.append((own_weights, inputs.swapaxes(0, 1), own_hidden))
            second_layer.append(
                (output_weights[span].T[:, None], own_hidden, error[width, :, None])
            )
            sums.append((own_gates, blame[width].transpose(1, 2, 0), own_pull))
        minus_ones = np.full((rows, 1), -1, np.float32)
        sums.append((error[:, :, None], minus_ones, bias_gradient[..., None, None]))

        def backpropagate(order: Rows) -> None:
            table.take(order, 0, gathered, "clip")
            batch[...] = by_column

            for arrays in first_layer:
                matmul(*arrays)
            signbit(hidden, fires)
            gates[...] = fires_as_bytes  # bytes turn into floats three times faster than bools
            multiply(hidden, gates, hidden)  # ReLU
            for arrays in second_layer:
                matmul(*arrays)
            subtract(error, bias_column, error)  # minus the logit

            exp(error, error)
            add(error, one, error)
            divide(share, error, error)  # the sigmoid, over the number of rows
            subtract(targets, error, error)

            multiply(inputs, error_by_input, blame)
            for arrays in sums:
                matmul(*arrays)
            multiply(pull, weight_column, hidden_gradient)
            vecdot(pull, hidden_weights, output_gradient)

        return backpropagate

    def _layers(self, flat: Floats) -> tuple[Floats, Floats, Floats]:
        """Views: hidden (neuron, seed, input + 1), output (neuron, seed), bias (width, seed)."""
        count = self.neurons * self.seeds
        hidden, output, bias = np.split(flat, count * np.cumsum([self.inputs + 1, 1]))
        return (
            hidden.reshape(self.neurons, self.seeds, -1),
            # A seed's lie side by side, however many seeds there are: BLAS rounds by the stride.
            output.reshape(self.seeds, -1).T,
            bias.reshape(-1, self.seeds),
        )
