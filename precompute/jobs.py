"""Run independent tasks on every core or on a Dask cluster, with progress and resumption."""

import gzip
import os
import pickle
import threading
import time
import warnings
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import joblib
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn
lazy import torch
lazy from distributed import Client

from precompute.extras import require
from precompute.formats.store import Settings, fingerprint, replacing
from pywasm import numbers

CHECKPOINTS = ".unfinished"
START_SECONDS = 15  # for a process to import PyTorch and compile
LOG_EVERY = 15  # seconds between progress lines, where the output is not a terminal

# After a fault, joblib would add advice on tuning its iterator to our own message.
warnings.filterwarnings("ignore", ".*adjusting the input task iterator", module="joblib")

console = Console(markup=False, highlight=False, soft_wrap=True)


@dataclass(frozen=True)
class Machine:
    """Where tasks run. It never changes which results are stale."""

    jobs: int | None = None  # processes; by default one a core, or one for a GPU
    scheduler: str | None = None  # a Dask scheduler's address
    device: str = "cpu"

    @property
    def processes(self) -> int:
        return self.jobs or (joblib.cpu_count() if self.device == "cpu" else 1)

    def check(self) -> None:
        """Refuse what this computer lacks. A cluster's workers have their own devices."""
        if self.scheduler:
            require("cluster")
        elif self.device != "cpu":
            try:
                torch.zeros(1, device=self.device).item()
            except RuntimeError, AssertionError, ImportError:
                raise ValueError(
                    f'PyTorch cannot use the device "{self.device}" here. Try --device cpu.'
                ) from None


@dataclass(frozen=True)
class Work:
    """A line in the list of what is stale."""

    description: str
    seconds: float  # likely, on one core


@dataclass(frozen=True)
class Task[Result]:
    settings: Settings  # all that decides the result: a checkpoint is named after them
    run: Callable[[], Result]  # a functools.partial of a module-level function
    seconds: float  # likely, on one core


@dataclass(frozen=True)
class Done[Result]:
    result: Result
    seconds: float


def run_tasks[Result](
    title: str, tasks: Sequence[Task[Result]], machine: Machine, folder: Path | None = None
) -> list[Done[Result]]:
    """Each task's result, in the order of `tasks`.

    Given a `folder`, which the caller has locked, each result is saved there as it arrives, and a
    later call skips those tasks. Call `clear_checkpoints` once the real results are written.
    """
    done: dict[int, Done[Result]] = {}
    for place, task in enumerate(tasks):
        if folder and (saved := _load(_checkpoint(folder, task))):
            done[place] = saved
    if done:
        console.print(f"{title}: resuming, with {len(done)} of {len(tasks)} tasks already done.")
    # Longest first, so that no core is left with a long task at the end.
    waiting = sorted(set(range(len(tasks))) - set(done), key=lambda place: -tasks[place].seconds)
    if waiting:
        likely = sum(tasks[place].seconds for place in waiting)
        with (
            _pool(machine, len(waiting)) as pool,
            _progress(title, likely, min(machine.processes, len(waiting))) as advance,
        ):
            for place, one in pool(joblib.delayed(_timed)(at, tasks[at].run) for at in waiting):
                if folder:
                    with replacing(_checkpoint(folder, tasks[place])) as draft:
                        draft.write_bytes(gzip.compress(pickle.dumps(one), 1))
                done[place] = one
                advance(tasks[place].seconds)
    return [done[place] for place in range(len(tasks))]


def clear_checkpoints(folder: Path) -> None:
    for path in (folder / CHECKPOINTS).glob("*.checkpoint*"):
        path.unlink()
    with suppress(OSError):  # it is absent, or holds someone else's files
        (folder / CHECKPOINTS).rmdir()


def list_work(work: Sequence[Work], machine: Machine) -> None:
    """Print what is about to be computed, and how long it is likely to take."""
    if not work:
        console.print("Everything is up to date.")
        return
    cores = machine.processes
    console.print("To compute:")
    for item in work:
        console.print(f"  {item.description} ({_likely(item.seconds / cores)})")
    seconds = sum(item.seconds for item in work)
    total = _likely(seconds / cores + (START_SECONDS if seconds else 0))
    console.print(f"Likely time: {total} on {numbers.counted(cores, 'core')}.")


def _likely(seconds: float) -> str:
    return numbers.duration(max(1, round(seconds)))


def _timed[Result](place: int, run: Callable[[], Result]) -> tuple[int, Done[Result]]:
    began = time.perf_counter()
    result = run()
    return place, Done(result, time.perf_counter() - began)


def _checkpoint[Result](folder: Path, task: Task[Result]) -> Path:
    return folder / CHECKPOINTS / f"{fingerprint(task.settings)}.checkpoint"


def _load(path: Path) -> Done[Any] | None:
    try:
        done: Done[Any] = pickle.loads(gzip.decompress(path.read_bytes()))
    except OSError, EOFError, zlib.error:  # absent, or gzip's checksum found damage
        return None
    return done


@contextmanager
def _pool(machine: Machine, tasks: int) -> Iterator[joblib.Parallel]:
    options = {"return_as": "generator_unordered", "batch_size": 1}
    if machine.scheduler:
        try:
            client = Client(machine.scheduler, timeout=10)  # type: ignore[no-untyped-call]
        except OSError, ValueError:
            raise OSError(f"No Dask scheduler answered at {machine.scheduler}.") from None
        with client, joblib.parallel_config("dask"):
            yield joblib.Parallel(-1, **options)
        return
    workers = {"inner_max_num_threads": 1, "initializer": _die_with, "initargs": (os.getpid(),)}
    try:
        with joblib.parallel_config("loky", **workers), warnings.catch_warnings():
            # loky replaces a worker that has grown, as by importing torch, and loses no task.
            warnings.filterwarnings("ignore", "A worker stopped while some jobs")
            yield joblib.Parallel(min(machine.processes, tasks), **options)
    except BrokenExecutor:
        raise OSError(
            "A worker process was killed, perhaps for lack of memory. "
            "Run this again to resume, with fewer --jobs if it happens again."
        ) from None


def _die_with(parent: int) -> None:
    """The workers of a killed run would otherwise keep their cores and memory for minutes."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _progress(title: str, total: float, cores: int) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with each finished task's likely seconds."""
    began = logged = time.monotonic()
    finished = 0.0
    columns = TextColumn(title, markup=False), BarColumn(), TaskProgressColumn()
    with Progress(
        *columns, "{task.description}", console=console, disable=not console.is_terminal
    ) as bar:
        row = bar.add_task(f"about {_likely(total / cores)} left", total=total)

        def advance(seconds: float) -> None:
            nonlocal finished, logged
            finished += seconds
            now, share = time.monotonic(), finished / total if total else 1
            left = f"about {_likely((now - began) * (1 - share) / max(share, 1e-9))} left"
            bar.update(row, completed=finished, description=left if share < 0.9999 else "")
            if not console.is_terminal and now - logged > LOG_EVERY and share < 0.9999:
                console.print(f"{title}: {numbers.percent(share)}, {left}")
                logged = now

        yield advance
    console.print(f"{title}: done in {numbers.duration(time.monotonic() - began)}.")
