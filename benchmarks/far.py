"""`precompute far`, whole, on a usual table and on ten times its rows or its features."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from pywasm.planted import plant

ROWS, FEATURES = 1_000, 500


def measure(rows: int, features: int) -> tuple[float, float]:
    """Seconds with the default settings, and the largest process's peak memory in GB."""
    sample = plant([0.5, 2], 25, features - 50, seed=7).sample(rows, 7)
    table = pd.DataFrame(sample.points).add_prefix("g").assign(label=sample.labels)
    with TemporaryDirectory() as folder:
        table.to_csv(path := Path(folder, "table.csv"), index=False, float_format="%.4f")
        command = Path(sys.executable).with_name("precompute"), "far", path, "--label", "label"
        began = time.perf_counter()
        child = subprocess.Popen([*command, "--out", folder], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit("precompute far failed.")
        return time.perf_counter() - began, usage.ru_maxrss / 1e6


def main() -> None:
    print("| Rows | Features | Seconds | Against the first | Peak GB |\n|---|---|---|---|---|")
    usual = 0.0
    for rows, features in (ROWS, FEATURES), (10 * ROWS, FEATURES), (ROWS, 10 * FEATURES):
        seconds, memory = measure(rows, features)
        usual = usual or seconds
        cells = f"{rows:,} | {features:,} | {seconds:.0f} | {seconds / usual:.1f}× | {memory:.1f}"
        print(f"| {cells} |", flush=True)


if __name__ == "__main__":
    main()
