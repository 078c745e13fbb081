"""Seed grids: the stacked PyTorch trainer beside JAX and the one-at-a-time loop, and its memory.

All three run on the same single core, since `precompute` gives each core a process of its own.
Compilation is left out. Shuffling is counted, and is the same NumPy call for all. Needs Linux.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from precompute.formats.seed_grid import draw_seeds
from precompute.seeds.step import fastest_step
from precompute.seeds.trainer import train
from pywasm import Adam, Network, Sample, boundary_data
from pywasm.recipe import EPOCHS, batch_size
from pywasm.seeds import orders, start
from tests.harness.plain_torch import seconds_a_fit

ZIGZAG = [(-10, -7), (-4, 6), (3, -6), (10, 7)]
SEEDS = draw_seeds(256)
WIDTHS = 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30  # the course's
TIMED_EPOCHS = 10  # every epoch costs the same, so times are scaled up to a whole fit

Trainer = Callable[[int], dict[int, list[Network]]]  # from the number of epochs, by width


def stacked_torch(sample: Sample, widths: Sequence[int]) -> Trainer:
    fastest = fastest_step("cpu", batch_size(len(sample.labels)))
    return lambda epochs: train(sample, widths, SEEDS, epochs, Adam(), fastest)


def jax_vmap_scan(sample: Sample, widths: Sequence[int], seeds_axis: int) -> Trainer:
    """The same recipe: `scan` over an epoch's batches, `vmap` over the seeds, all under `jit`.

    As in ours, the widths share each shuffle and each gathered batch. `seeds_axis` is 0 for JAX's
    usual layout, and -1 for ours.
    """
    import jax
    import jax.numpy as jnp

    adam, rows = Adam(), len(sample.labels)
    size = batch_size(rows)
    whole = rows // size * size
    table = jnp.asarray(np.column_stack([sample.points, sample.labels]), jnp.float32)

    def loss(layers: Any, batch: Any) -> Any:
        hidden_weights, hidden_biases, output_weights, output_bias = layers
        if seeds_axis:
            sums = hidden_weights[:, :1] * batch[:, 0] + hidden_weights[:, 1:] * batch[:, 1]
            logits = (jax.nn.relu(sums + hidden_biases[:, None]) * output_weights[:, None]).sum(0)
        else:
            logits = jax.nn.relu(batch[:, :2] @ hidden_weights.T + hidden_biases) @ output_weights
        logits += output_bias
        # This has the gradient of the cross-entropy, and spares JAX the logarithm.
        return jnp.mean(jax.lax.stop_gradient(jax.nn.sigmoid(logits) - batch[:, 2]) * logits)

    gradients = jax.vmap(jax.grad(loss), seeds_axis, seeds_axis)

    def one_step(state: Any, order: Any) -> Any:
        stacks, first, second, taken = state
        batch = jnp.moveaxis(table[order], 0, seeds_axis)
        gradient, taken = [gradients(layers, batch) for layers in stacks], taken + 1
        first = jax.tree.map(lambda m, g: m + (1 - adam.beta1) * (g - m), first, gradient)
        second = jax.tree.map(lambda v, g: v + (1 - adam.beta2) * (g * g - v), second, gradient)
        rate, scale = adam.rate / (1 - adam.beta1**taken), 1 / (1 - adam.beta2**taken)
        stacks = jax.tree.map(
            lambda w, m, v: w - rate * m / (jnp.sqrt(v * scale) + adam.epsilon),
            *(stacks, first, second),
        )
        return (stacks, first, second, taken), None

    def one_epoch(state: Any, order: Any) -> Any:
        batches = order[:, :whole].reshape(len(SEEDS), -1, size).swapaxes(0, 1)
        return one_step(jax.lax.scan(one_step, state, batches)[0], order[:, whole:])[0]

    compiled_epoch = jax.jit(one_epoch)

    def stack(width: int) -> list[Any]:
        starts = [start(seed, width) for seed in SEEDS]
        names = "hidden_weights", "hidden_biases", "output_weights", "output_bias"
        layers = ([np.float32(getattr(one, name)) for one in starts] for name in names)
        return [np.stack(layer, seeds_axis) for layer in layers]

    def networks(layers: Any) -> list[Network]:
        flat = [np.moveaxis(layer, seeds_axis, 0).reshape(len(SEEDS), -1) for layer in layers]
        return [Network(weights) for weights in np.hstack(flat)]

    def run(epochs: int) -> dict[int, list[Network]]:
        stacks = [stack(width) for width in widths]
        zeros = jax.tree.map(np.zeros_like, stacks)
        state = stacks, zeros, zeros, np.float32(0)
        shuffles = [orders(seed, rows) for seed in SEEDS]
        for _ in range(epochs):
            state = compiled_epoch(state, np.array([next(one) for one in shuffles], np.int32))
        return dict(zip(widths, map(networks, jax.device_get(state[0])), strict=True))

    return run


def compare(sample: Sample, widths: Sequence[int]) -> None:
    trainers = [
        stacked_torch(sample, widths),
        *(jax_vmap_scan(sample, widths, at) for at in (0, -1)),
    ]
    ours, *theirs = (  # this compiles them
        np.hstack([[network.weights for network in stack] for stack in run(1).values()])
        for run in trainers
    )
    if max(np.median(np.abs(ours - weights)) for weights in theirs) > 1e-5:
        raise SystemExit("The trainers disagree, so their times cannot be compared.")
    rounds = [[_seconds_an_epoch(run) for run in trainers] for _ in range(3)]
    stacked, *jax = np.median(rounds, 0) * EPOCHS / len(SEEDS)
    loop = seconds_a_fit(sample, widths[0], epochs=20) * len(widths)  # width hardly slows it
    print(
        f"| {', '.join(map(str, widths))} | {stacked:.3f} | {jax[0]:.3f} | {jax[1]:.3f} "
        f"| {loop:.1f} | {min(jax) / stacked:.1f}× | {loop / stacked:.0f}× |",
        flush=True,
    )


def whole_command(seeds: int) -> None:
    """Peak memory and time of `precompute seeds` in one process, start-up included."""
    with tempfile.TemporaryDirectory() as out:
        options = f"--boundary zigzag --neurons 30 --seeds {seeds} --epochs 10 --jobs 1".split()
        command = [sys.executable, "-c", "from precompute.cli import app; app()", "seeds"]
        child = subprocess.Popen([*command, *options, "--out", out], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit("precompute seeds failed.")
    print(f"| {seeds:,} | {usage.ru_maxrss / 1024:.0f} | {usage.ru_utime + usage.ru_stime:.1f} |")


def _seconds_an_epoch(run: Trainer) -> float:
    """Less the time to draw the starts, which a whole fit pays only once."""
    times = [time.process_time()]
    for epochs in 1, 1 + TIMED_EPOCHS:
        run(epochs)
        times.append(time.process_time())
    return float(np.diff(times, 2)[0] / TIMED_EPOCHS)


def main() -> None:
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    torch.set_num_threads(1)
    sample = boundary_data(ZIGZAG).train
    fastest_step("cpu", batch_size(len(sample.labels)))  # fills the compiler's cache
    print("`precompute seeds`, 30 neurons, 10 epochs\n")
    print("| Seeds | Peak memory (MB) | CPU seconds |\n|---|---|---|")
    for seeds in 256, 2_560:
        whole_command(seeds)

    print(f"\nSeconds for each seed's {EPOCHS}-epoch fits, {len(SEEDS)} seeds, median of three\n")
    print(
        "| Widths | Stacked PyTorch | JAX, seeds first | JAX, seeds last | One at a time "
        "| Faster JAX ÷ ours | Loop ÷ ours |\n|---|---|---|---|---|---|---|"
    )
    for widths in WIDTHS, [4], [30]:
        compare(sample, widths)


if __name__ == "__main__":
    main()
