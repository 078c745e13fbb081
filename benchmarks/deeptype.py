"""DeepType training beside `torch-deeptype`: the same network, rows, batches and steps.

Each side trains on one thread in a process of its own, so that its peak memory is its own.
Two thirds of the steps are in phase 1 and one third in phase 2, as in the default recipe. Our time
includes the validation checkpoints, which the peer does not have. Nothing is pruned here:
`pruning.py` times that.
"""

import resource
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import repeat
from multiprocessing import get_context

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
from torch_deeptype import DeeptypeTrainer

from precompute.far.learners.deeptype.learner import DeepTypeLearner
from precompute.far.learners.problem import Problem, Rows
from precompute.formats.far_settings import Training
from tests.harness.peer_network import PeerNetwork

ROWS, VALIDATION_ROWS, BATCH, CLASSES, CLUSTERS = 1_280, 150, 256, 6, 11
BATCHES = ROWS // BATCH


@dataclass(frozen=True)
class Case:
    genes: int
    hidden: tuple[int, int]
    supervised_epochs: int
    clustered_epochs: int
    steps_a_batch: int  # the peer runs k-means on a batch, then takes this many steps on it
    repeats: int  # the sides take this many turns, of this many fits

    @property
    def training(self) -> Training:
        return Training(
            hidden=self.hidden,
            supervised_steps=self.supervised_epochs * BATCHES,
            clustered_steps=self.clustered_epochs * BATCHES * self.steps_a_batch,
            batch=BATCH,
            learning_rate=0.001,
            sparsity_weight=0.003,
            clusters=CLUSTERS,
            prune=False,
        )


CASES = Case(489, (128, 64), 80, 4, 10, repeats=5), Case(20_000, (1024, 512), 10, 1, 5, repeats=1)


def ours(case: Case, train: Rows, validation: Rows) -> None:
    problem = Problem(train, validation, CLASSES, np.arange(case.genes), case.genes)
    DeepTypeLearner(case.training).fit(problem, seed=0)


def peer(case: Case, train: Rows, _validation: Rows) -> None:
    training = case.training
    DeeptypeTrainer(
        PeerNetwork(case.genes, case.hidden, CLASSES),
        DataLoader(TensorDataset(*map(torch.from_numpy, train)), BATCH, shuffle=True),
        nn.CrossEntropyLoss(),
        CLUSTERS,
        sparsity_weight=training.sparsity_weight,
        cluster_weight=training.cluster_weight,
    ).train(
        case.clustered_epochs,
        training.learning_rate,
        case.supervised_epochs,
        train_steps_per_batch=case.steps_a_batch,
    )


def measure(side: str, case: Case) -> tuple[float, float]:
    """CPU seconds for a fit, and the process's peak memory in GB."""
    train = {"ours": ours, "peer": peer}[side]
    torch.set_num_threads(1)
    times = []
    with threadpool_limits(1):
        for each in [Case(20, (8, 8), 1, 1, 1, 1), *[case] * case.repeats]:  # the first warms up
            torch.manual_seed(0)
            values = torch.randn(ROWS + VALIDATION_ROWS, each.genes).numpy()
            labels = values[:, :CLASSES].argmax(1)
            began = time.process_time()
            train(each, Rows(values[:ROWS], labels[:ROWS]), Rows(values[ROWS:], labels[ROWS:]))
            times.append(time.process_time() - began)
    return statistics.median(times[1:]), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def main() -> None:
    print("| Network | Steps | Many Fits | torch-deeptype | Ratio |\n|---|---|---|---|---|")
    for case in CASES:
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            turns = list(pool.map(measure, ["ours", "peer"] * case.repeats, repeat(case)))
        sides = [statistics.median_low(turns[side::2]) for side in (0, 1)]
        steps = case.training.supervised_steps + case.training.clustered_steps
        cells = " | ".join(f"{seconds:.2f} s, {memory:.1f} GB" for seconds, memory in sides)
        network = "-".join(map(str, [case.genes, *case.hidden, CLASSES]))
        print(f"| {network} | {steps} | {cells} | {sides[1][0] / sides[0][0]:.1f}× |", flush=True)


if __name__ == "__main__":
    main()
