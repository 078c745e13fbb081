"""One default DeepType fit, beside the same at commit 091ae75, which did not prune.

Each side runs on one thread in a process of its own. Of each table's rows, 72% are trained on and
8% validate, as in a study. Accuracy is on 1,000 further rows. No setting was chosen on these.
"""

import os
import pickle
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.released import RELEASED, ROOT, unpack_released
from tests.harness.problems import gene_table, split

# Rows, genes, classes, and an effect that makes the task neither hopeless nor trivial.
TABLES = (
    (63, 5_000, 2, 0.7),
    (100, 12_000, 3, 0.6),
    (180, 7_000, 5, 0.5),
    (300, 5_000, 2, 0.25),
    (500, 2_500, 4, 0.3),
    (1_900, 500, 6, 0.3),
)
SEEDS, FRESH_ROWS = range(100, 105), 1_000

THEN = """
from precompute.far.deeptype import Rows, Trainer
from precompute.formats.far_settings import Training

def fit(train, validation, classes):
    parts = (Rows(*map(torch.from_numpy, rows)) for rows in (train, validation))
    trainer = Trainer(*parts, classes, Training().for_rows(len(train[1])), 0)
    trainer.run()
    return lambda values: trainer.model(torch.from_numpy(values)).logits.argmax(1).numpy()
"""
NOW = """
from precompute.far.learners.choice import make_learner
from precompute.far.learners.fit import fit_model
from precompute.far.learners.problem import Problem, Rows

def fit(train, validation, classes):
    genes = train[0].shape[1]
    problem = Problem(Rows(*train), Rows(*validation), classes, np.arange(genes), genes)
    return fit_model(make_learner(), problem, 0).predict
"""
TIMING = """
import pickle, sys, time
import numpy as np, torch
{side}
tables = pickle.load(sys.stdin.buffer)
fit(*[(rows[0][:, :300].copy(), rows[1]) for rows in tables[0][:2]], tables[0][2])  # warms up
for *problem, (values, labels) in tables:
    began = time.process_time()
    predict = fit(*problem)
    print(time.process_time() - began, (predict(values) == labels).mean())
"""


def measure(side: str, code: Path, tables: bytes) -> tuple[float, float]:
    """The median CPU seconds for a fit, and the mean accuracy."""
    printed = subprocess.check_output(
        [sys.executable, "-c", TIMING.format(side=side)],
        input=tables,
        cwd=code,
        env=os.environ | {"PYTHONPATH": str(code), "OMP_NUM_THREADS": "1"},
    )
    seconds, accuracies = np.loadtxt(printed.decode().splitlines()).T
    return float(np.median(seconds)), float(accuracies.mean())


def main() -> None:
    print(f"| Table | Classes | {RELEASED} | Now | Ratio | Accuracy then | Accuracy now |")
    print("|---|---|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        released = unpack_released(Path(folder))
        for rows, genes, classes, effect in TABLES:
            tables = []
            for seed in SEEDS:
                table = gene_table(rows * 4 // 5 + FRESH_ROWS, genes, classes, seed, effect)
                problem, fresh = split(*table, rows * 72 // 100, rows * 8 // 100)
                tables.append((tuple(problem.train), tuple(problem.validation), classes, (*fresh,)))
            (then, was), (now, is_now) = (
                measure(side, code, pickle.dumps(tables))
                for side, code in ((THEN, released), (NOW, ROOT))
            )
            print(
                f"| {rows:,} × {genes:,} | {classes} | {then:.2f} s | {now:.2f} s "
                f"| {then / now:.1f}× | {was:.3f} | {is_now:.3f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
