"""`precompute far`, whole, beside the same command at commit 091ae75, which had one repeat.

To be quick it fits 3 controls and 1 far model. Other options for both commands may be given
instead, as in `python -m benchmarks.far --controls 10`.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.released import RELEASED, ROOT, unpack_released
from pywasm.planted import plant

SHAPES = (100, 12_000), (500, 2_500), (1_000, 100)
FEW_MODELS = ["--controls", "3", "--far", "1"]


def measure(code: Path, table: Path, options: list[str]) -> str:
    """Seconds on the clock, the largest process's peak memory, and the controls' accuracy."""
    command = [sys.executable, "-c", "from precompute.cli import app; app()", "far", str(table)]
    with TemporaryDirectory() as out:
        began = time.perf_counter()
        child = subprocess.Popen(
            [*command, "--label", "label", "--out", out, *options],
            cwd=code,
            env=os.environ | {"PYTHONPATH": str(code), "PYTHONWARNINGS": "ignore::FutureWarning"},
            stdout=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
        if status:
            raise SystemExit("precompute far failed.")
        controls = pd.read_csv(Path(out, "models.csv")).query("kind == 'control'")
    processor, memory = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e6
    return f"{seconds:.1f} | {processor:.1f} | {memory:.2f} | {controls.test_accuracy.mean():.3f}"


def main() -> None:
    options = sys.argv[1:] or FEW_MODELS
    print(f"Options: {' '.join(options)}\n")
    print("| Table | Command | Seconds | CPU seconds | Peak GB | Controls' accuracy |")
    print("|---|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        released, table = unpack_released(Path(folder, "released")), Path(folder, "table.csv")
        for rows, features in SHAPES:
            sample = plant([0.5, 2], 25, features - 50, seed=7).sample(rows, 7)
            frame = pd.DataFrame(sample.points).add_prefix("g").assign(label=sample.labels)
            frame.to_csv(table, index=False, float_format="%.4f")
            for name, source, own in (
                (RELEASED, released, []),
                ("`--repeats 1`", ROOT, ["--repeats", "1"]),
                ("3 repeats", ROOT, []),
            ):
                cells = measure(source, table, options + own)
                print(f"| {rows:,} × {features:,} | {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
