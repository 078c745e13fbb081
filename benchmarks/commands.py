"""How long the two commands take to answer, and whether `pywasm.fit` scales with its seeds."""

import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pywasm
from benchmarks.lab import KNOTS


def seconds(work: Callable[[], object]) -> float:
    return statistics.median(timeit.repeat(work, number=1, repeat=3))


def command(name: str, *arguments: str) -> None:
    subprocess.run(
        [Path(sys.executable).with_name(name), *arguments], check=True, capture_output=True
    )


def main() -> None:
    for name in "manyfits", "precompute":
        print(f"{name} --help: {seconds(partial(command, name, '--help')):.2f} s")
    with TemporaryDirectory() as out:
        command("manyfits", "build", "--out", out)
        print(f"A rebuild: {seconds(partial(command, 'manyfits', 'build', '--out', out)):.2f} s")
    few, many = (seconds(partial(pywasm.fit, KNOTS, 6, range(n), 100)) for n in (20, 200))
    print(
        f"pywasm.fit, 100 epochs: 20 seeds {few:.2f} s, 200 seeds {many:.2f} s ({many / few:.1f}×)"
    )


if __name__ == "__main__":
    main()
