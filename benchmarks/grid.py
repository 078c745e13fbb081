"""Seed grids: the stacked PyTorch trainer beside JAX and the one-at-a-time loop, and its memory.

All three run on the same single core, since `precompute` gives each core a process of its own.
Compilation is left out. Shuffling is counted, and is the same NumPy call for all. Needs Linux.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch

from precompute.formats.seed_grid import draw_seeds
from precompute.seeds.stage import MOST_SEEDS
from precompute.seeds.step import fastest_step, step
from precompute.seeds.trainer import train
from pywasm import Adam, Network, Sample, boundary_data
from pywasm.recipe import EPOCHS, batch_size
from pywasm.seeds import orders, start
from tests.harness.plain_torch import seconds_a_fit

ZIGZAG = [(-10, -7), (-4, 6), (3, -6), (10, 7)]
SEEDS = draw_seeds(256)
TIMED_EPOCHS = 40  # every epoch costs the same, so times are scaled up to a whole fit

Trainer = Callable[[int], Sequence[Network]]  # takes the number of epochs


def stacked_torch(sample: Sample, neurons: int) -> Trainer:
    fastest = fastest_step("cpu", batch_size(len(sample.labels)))
    if fastest is step:
        print("No C++ compiler: the stacked trainer runs eagerly.")

    def run(epochs: int) -> list[Network]:
        chunks = (SEEDS[at : at + MOST_SEEDS] for at in range(0, len(SEEDS), MOST_SEEDS))
        trained = (train(sample, [neurons], seeds, epochs, Adam(), fastest) for seeds in chunks)
        return [network for chunk in trained for network in chunk[neurons]]

    return run


def jax_vmap_scan(sample: Sample, neurons: int) -> Trainer:
    """The same recipe: `scan` over an epoch's batches, `vmap` over the seeds, all under `jit`."""
    import jax
    import jax.numpy as jnp

    adam, rows = Adam(), len(sample.labels)
    size = batch_size(rows)
    whole = rows // size * size
    points, labels = jnp.asarray(sample.points), jnp.asarray(sample.labels, jnp.float32)

    def loss(layers: Any, batch: Any) -> Any:
        hidden_weights, hidden_biases, output_weights, output_bias = layers
        hidden = jax.nn.relu(points[batch] @ hidden_weights.T + hidden_biases)
        logits = hidden @ output_weights + output_bias
        return jnp.mean(jax.nn.softplus(logits) - logits * labels[batch])

    def one_step(state: Any, batch: Any) -> Any:
        layers, first, second, taken = state
        gradient, taken = jax.grad(loss)(layers, batch), taken + 1
        first = jax.tree.map(lambda m, g: m + (1 - adam.beta1) * (g - m), first, gradient)
        second = jax.tree.map(lambda v, g: v + (1 - adam.beta2) * (g * g - v), second, gradient)
        rate, scale = adam.rate / (1 - adam.beta1**taken), 1 / (1 - adam.beta2**taken)
        layers = jax.tree.map(
            lambda w, m, v: w - rate * m / (jnp.sqrt(v * scale) + adam.epsilon),
            *(layers, first, second),
        )
        return (layers, first, second, taken), None

    def one_epoch(state: Any, order: Any) -> Any:
        state, _ = jax.lax.scan(one_step, state, order[:whole].reshape(-1, size))
        return one_step(state, order[whole:])[0]

    every_seed = jax.jit(jax.vmap(one_epoch))

    def run(epochs: int) -> list[Network]:
        starts = [start(seed, neurons) for seed in SEEDS]
        names = "hidden_weights", "hidden_biases", "output_weights", "output_bias"
        layers = [np.array([getattr(one, name) for one in starts], np.float32) for name in names]
        zeros = [np.zeros_like(layer) for layer in layers]
        state = layers, zeros, zeros, np.zeros(len(SEEDS), np.float32)
        shuffles = [orders(seed, rows) for seed in SEEDS]
        for _ in range(epochs):
            state = every_seed(state, np.array([next(one) for one in shuffles], np.int32))
        flat = np.hstack([np.reshape(layer, (len(SEEDS), -1)) for layer in state[0]])
        return [Network(weights) for weights in flat]

    return run


def compare(sample: Sample, neurons: int) -> None:
    trainers = stacked_torch(sample, neurons), jax_vmap_scan(sample, neurons)
    ours, theirs = (np.array([net.weights for net in run(1)]) for run in trainers)  # compiles
    if np.median(np.abs(ours - theirs)) > 1e-5:
        raise SystemExit("The two trainers disagree, so their times cannot be compared.")
    rounds = [[_seconds(partial(run, TIMED_EPOCHS)) for run in trainers] for _ in range(5)]
    scale = EPOCHS / TIMED_EPOCHS / len(SEEDS)
    stacked, jax = (statistics.median(times) * scale for times in zip(*rounds, strict=True))
    loop = seconds_a_fit(sample, neurons, epochs=20)
    print(
        f"| {neurons} | {stacked:.3f} | {jax:.3f} | {loop:.1f} "
        f"| {jax / stacked:.1f}× | {loop / stacked:.0f}× |"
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


def _seconds(run: Callable[[], object]) -> float:
    began = time.process_time()
    run()
    return time.process_time() - began


def main() -> None:
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    torch.set_num_threads(1)
    sample = boundary_data(ZIGZAG).train
    fastest_step("cpu", batch_size(len(sample.labels)))  # fills the compiler's cache
    print("`precompute seeds`, 30 neurons, 10 epochs\n")
    print("| Seeds | Peak memory (MB) | CPU seconds |\n|---|---|---|")
    for seeds in 256, 2_560:
        whole_command(seeds)

    print(f"\nSeconds a {EPOCHS}-epoch fit on one core, {len(SEEDS)} seeds, median of five\n")
    print(
        "| Neurons | Stacked PyTorch | JAX vmap + scan | One at a time | JAX ÷ ours | Loop ÷ ours |"
    )
    print("|---|---|---|---|---|---|")
    for neurons in 4, 30:
        compare(sample, neurons)


if __name__ == "__main__":
    main()
