"""Networks side by side, and their gradients: one NumPy call serves every width and seed.

This is plain.py's forward and backward, with the same names, rearranged for speed. Read that first.

In WebAssembly a call costs about a microsecond and a fit has 35,500 steps. So a step makes few
calls, and each writes into an array made beforehand: the last argument of a call is its result.
"""

import math
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy import add, bitwise_and, divide, exp, matmul, multiply, right_shift, subtract, vecdot
from numpy.typing import NDArray

from pywasm.data import Sample
from pywasm.far import PROBES, Penalty
from pywasm.network import Floats, Network, count_parameters

Rows = NDArray[np.intp]  # (seed, row): which training rows each seed's networks see

# Arithmetic on numbers under 1e-38 is fifty times slower. This keeps d_logit above that, and is
# too small to move a weight.
GRADIENT_FLOOR = 1e-18
SIGN_BITS = np.array(0x8000_0000_8000_0000, np.uint64)  # of two float32s side by side
ONE_PLACE = np.array(1, np.uint64)


class Stack:
    """The weights of a table of networks, a row a width and a column a seed, in one flat array."""

    def __init__(self, networks: Sequence[Sequence[Network]]) -> None:
        widths = [row[0].neurons for row in networks]
        self.seeds, self.inputs = len(networks[0]), networks[0][0].inputs
        self.neurons = sum(widths)  # the widths share one neuron axis, each owning a span of it
        self.spans = [slice(*ends) for ends in pairwise(accumulate(widths, initial=0))]

        size = self.seeds * sum(count_parameters(width, self.inputs) for width in widths)
        self.weights = np.empty(size, np.float32)
        W1, W2, b2 = self._layers(self.weights)
        for width, span in enumerate(self.spans):
            for seed, network in enumerate(networks[width]):
                W1[span, seed, :-1] = network.hidden_weights
                W1[span, seed, -1] = network.hidden_biases
                W2[span, seed] = network.output_weights
                b2[width, seed] = network.output_bias

    def networks(self) -> list[list[Network]]:
        """A copy of the table as it is now."""
        W1, W2, b2 = self._layers(self.weights)

        def network(width: int, span: slice, seed: int) -> Network:
            first = W1[span, seed]
            parts = first[:, :-1], first[:, -1], W2[span, seed], b2[width, seed]
            return Network(np.concatenate(parts, axis=None), self.inputs)

        return [
            [network(width, span, seed) for seed in range(self.seeds)]
            for width, span in enumerate(self.spans)
        ]

    def backpropagation(
        self, sample: Sample, batch_size: int, gradient: Floats, penalty: Penalty | None = None
    ) -> Callable[[Rows], None]:
        """A function that fills `gradient` with that of the mean loss on a batch of rows.

        With a `penalty`, probes follow the batch's rows, and the penalty's gradient is added.
        """
        sample, rows = (penalty.sample, batch_size + PROBES) if penalty else (sample, batch_size)
        seeds, neurons, widths, columns = self.seeds, self.neurons, len(self.spans), self.inputs + 1
        W1, W2, b2 = self._layers(self.weights)
        d_W1, d_W2, d_b2 = self._layers(gradient)

        # b1 is the last column of W1: the weight of one more input, which is always 1.
        # np.maximum is slow in WebAssembly, so ReLU is done with the sign bit. Moved one place to
        # the right, that bit alone is the number 2.0. So the table holds x × -1/2: a neuron's sum
        # is negative when it is on, and its slope is then 2, which cancels the half exactly.
        # `hidden`, `logit` and `d_logit` stay negated, and the signs cancel in the gradient.
        inputs = np.column_stack([sample.points, np.ones(len(sample.labels))]) / -2
        labels = sample.labels / batch_size - GRADIENT_FLOOR
        table = np.column_stack([inputs, labels]).astype(np.float32, order="C")
        one, size, share = (np.array(n, np.float32) for n in (1, batch_size, 1 / batch_size))

        batch = np.empty((seeds, rows, columns + 1), np.float32)
        x, y = np.split(batch.transpose(2, 0, 1), [columns])  # (column, seed, row)
        hidden, hidden_bits = _with_bits(neurons, seeds, rows)
        slope, slope_bits = _with_bits(neurons, seeds, rows)  # ReLU's
        logit = chance = d_logit = np.empty((widths, seeds, rows), np.float32)  # each in its turn
        x_d_logit = np.empty((widths, columns, seeds, rows), np.float32)
        summed = np.empty((neurons, seeds, columns), np.float32)  # over the rows where it is on

        # Views of those arrays. A matmul takes one width, with the seed axis first.
        b2_column, W2_column, d_logit_by_input = b2[..., None], W2[..., None], d_logit[:, None]
        at_probes = chance[..., batch_size:]
        first_layer, second_layer = [], []
        sums: list[tuple[Floats, Floats, Floats]] = []
        for width, span in enumerate(self.spans):
            own_W1, own_hidden, own_slope, own_summed = (
                array[span].swapaxes(0, 1) for array in (W1, hidden, slope, summed)
            )
            first_layer.append((own_W1, x.swapaxes(0, 1), own_hidden))
            second_layer.append((W2[span].T[:, None], own_hidden, logit[width, :, None]))
            sums.append((own_slope, x_d_logit[width].transpose(1, 2, 0), own_summed))
        minus_ones = np.full((rows, 1), -1, np.float32)
        sums.append((d_logit[:, :, None], minus_ones, d_b2[..., None, None]))

        def backpropagate(order: Rows) -> None:
            table.take(order, 0, batch, "clip")

            # Forward.
            for arrays in first_layer:
                matmul(*arrays)
            bitwise_and(hidden_bits, SIGN_BITS, slope_bits)
            right_shift(slope_bits, ONE_PLACE, slope_bits)
            multiply(hidden, slope, hidden)  # ReLU
            for arrays in second_layer:
                matmul(*arrays)
            subtract(logit, b2_column, logit)
            exp(logit, chance)
            add(chance, one, chance)
            divide(share, chance, chance)  # the sigmoid; like y, it is divided by the batch's size

            # Backward. A probe's y is 0, so what is written in place of its chance is its gradient.
            if penalty:
                at_probes[...] = penalty.d_logit(at_probes * size)
            subtract(y, chance, d_logit)
            # W2 is the same in every row, so it can wait until after the sum over the rows. And
            # `hidden` is slope × (W1 · x), so the same sum gives W2's gradient.
            multiply(x, d_logit_by_input, x_d_logit)
            for arrays in sums:
                matmul(*arrays)
            multiply(summed, W2_column, d_W1)
            vecdot(summed, W1, d_W2)

        return backpropagate

    def _layers(self, flat: Floats) -> tuple[Floats, Floats, Floats]:
        """Views: W1 (neuron, seed, input + 1), W2 (neuron, seed) and b2 (width, seed)."""
        count = self.neurons * self.seeds
        W1, W2, b2 = np.split(flat, count * np.cumsum([self.inputs + 1, 1]))
        return (
            W1.reshape(self.neurons, self.seeds, -1),
            # A seed's lie side by side, however many seeds there are: BLAS rounds by the stride.
            W2.reshape(self.seeds, -1).T,
            b2.reshape(-1, self.seeds),
        )


def _with_bits(*shape: int) -> tuple[Floats, NDArray[np.uint64]]:
    """A float32 array, and its memory as 64-bit words, each of which does the work of two."""
    size = math.prod(shape)
    words = np.zeros((size + 1) // 2, np.uint64)
    return words.view(np.float32)[:size].reshape(shape), words
