"""The whole `--size 25` command on one core, beside scikit-learn's lasso on the same splits.

Both read one Parquet file, and make four disjoint lists in each of 15 splits and on all the rows.
Ours also makes its table of features, its baselines and its report. Start-up is counted for all.
A hundred rows say little about accuracy, so both are also scored on fresh rows of several tables.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import numpy as np
import pandas as pd

from benchmarks import lasso_script
from benchmarks.lasso_script import LISTS, SIZE, disjoint_lists
from precompute.far.learners.fit import fit_model
from precompute.far.learners.forward import ForwardSelection
from precompute.far.learners.problem import Positions, Problem, Values
from precompute.far.learners.threads import one_thread
from precompute.far.study.folds import Splitter
from precompute.far.tables.frames import frame_dataset
from tests.harness.problems import gene_table, split

TABLES = (500, 2_500, 0.3), (100, 12_000, 0.6)  # rows, genes and the effect, with two classes
SEEDS, FRESH_ROWS = range(200, 212), 1_000  # no setting was chosen on these


def run(*arguments: object) -> tuple[float, float, str]:
    """Python's CPU seconds on one thread, its peak memory in GB, and what it printed."""
    with TemporaryFile("w+") as output:
        command = [sys.executable, *map(str, arguments)]
        child = subprocess.Popen(command, stdout=output, env=os.environ | {"OMP_NUM_THREADS": "1"})
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit(f"{' '.join(command)} failed.")
        output.seek(0)
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e6, output.read()


def time_commands(rows: int, genes: int, effect: float, folder: Path) -> None:
    values, labels = gene_table(rows, genes, 2, SEEDS[0], effect)
    frame = pd.DataFrame(values).add_prefix("g").assign(label=labels)
    frame.to_parquet(table := folder / "table.parquet")
    folds = Splitter(frame_dataset(frame, "label"), 0, needs_validation=False).folds(5, 3)
    np.save(tests := folder / "tests.npy", [np.isin(range(rows), fold.test) for fold in folds])

    command = "-c", "from precompute.cli import app; app()", "far", table, "--label", "label"
    ours, memory, _ = run(*command, "--size", SIZE, "--far", LISTS - 1, "--jobs=1", "--out", folder)
    accuracy = pd.read_csv(folder / "models.csv")["test_accuracy"].mean()
    theirs, their_memory, their_accuracy = run(lasso_script.__file__, table, tests)
    stability = run(lasso_script.__file__, table)[0]
    print(
        f"| {rows:,} × {genes:,} | {ours:.1f} s, {memory:.2f} GB, {accuracy:.3f} "
        f"| {theirs:.1f} s, {their_memory:.2f} GB, {float(their_accuracy):.3f} "
        f"| {theirs / ours:.1f}× | {stability:.1f} s |",
        flush=True,
    )


def compare_lists(rows: int, genes: int, effect: float) -> None:
    """The four lists alone, made once from each table, with no start-up."""
    accuracies, seconds = np.zeros((2, len(SEEDS), LISTS)), np.zeros(2)
    for place, seed in enumerate(SEEDS):
        problem, fresh = split(*gene_table(rows + FRESH_ROWS, genes, 2, seed, effect), rows, 0)
        sides = forward_lists(problem, fresh.values), disjoint_lists(*problem.train, fresh.values)
        for side, lists in enumerate(sides):
            began = time.process_time()
            accuracies[side, place] = [(predicted == fresh.labels).mean() for predicted in lists]
            seconds[side] += (time.process_time() - began) / len(SEEDS)
    cells = (
        f"{took:.2f} s | {', '.join(f'{one:.3f}' for one in own.mean(0))}"
        for took, own in zip(seconds, accuracies, strict=True)
    )
    ratio, lead = seconds[1] / seconds[0], accuracies[0].mean() - accuracies[1].mean()
    print(f"| {rows:,} × {genes:,} | {' | '.join(cells)} | {ratio:.1f}× | {lead:+.3f} |")


def forward_lists(problem: Problem, held_out: Values) -> Iterator[Positions]:
    """Each list's predictions for `held_out`."""
    tops: list[Positions] = []
    for _ in range(LISTS):
        fitted = fit_model(ForwardSelection(SIZE), problem, 0, away_from=tops)
        tops.append(fitted.top(SIZE))
        yield fitted.predict(held_out)


def main() -> None:
    print("CPU seconds, peak memory, and the four lists' mean cross-validated accuracy\n")
    print("| Table | `--size 25` | Lasso | Ratio | Stability selection |\n|---|---|---|---|---|")
    for table in TABLES:
        with TemporaryDirectory() as folder:
            time_commands(*table, Path(folder))
    print(f"\nEach list's accuracy on {FRESH_ROWS:,} fresh rows, over {len(SEEDS)} tables\n")
    print("| Table | Forward selection | Accuracies | Lasso | Accuracies | Ratio | Difference |")
    print("|---|---|---|---|---|---|---|")
    for table in TABLES:
        with one_thread():
            compare_lists(*table)


if __name__ == "__main__":
    main()
