"""Bring a folder of seed grids up to date, computing only the fits that it lacks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
lazy import torch

from precompute.formats.course import Course
from precompute.formats.seed_grid import (
    COLUMNS,
    FORMAT,
    KEY,
    Plan,
    Problem,
    course_plans,
    fresh_fits,
    missing_fits,
    wanted_fits,
)
from precompute.formats.store import Unusable, fingerprint, locked, set_aside_from
from precompute.jobs import Done, Machine, Task, Work, clear_checkpoints, console, run_tasks
from pywasm import score
from pywasm.numbers import counted
from pywasm.recipe import batch_size
lazy from precompute.seeds.step import fastest_step, step
lazy from precompute.seeds.trainer import train

# Seeds in one task. Fewer waste time on calls; more make progress and checkpoints coarse.
FEWEST_SEEDS, MOST_SEEDS, MOST_SEEDS_ON_GPU = 32, 256, 2048
IDENTITY = [*KEY, "problem"]  # two fits that agree in these are the same fit


@dataclass(frozen=True)
class Chunk:
    """What one task computes."""

    boundary: str
    problem: Problem
    widths: Sequence[int]
    seeds: Sequence[int]

    @property
    def seconds(self) -> float:
        """Likely time on one core, from the measured costs of a shuffle, a call and a neuron."""
        rows, seeds = self.problem.rows, len(self.seeds)
        calls = len(self.widths) * rows / batch_size(rows)
        an_epoch = 7e-5 * calls + seeds * rows * (2e-8 + 4e-10 * sum(self.widths))
        return self.problem.epochs * an_epoch


@dataclass(frozen=True, eq=False)
class Trained:
    fits: pd.DataFrame
    device: str


class GridFile:
    """A file as it is now, with those set aside from it, beside the plan of what it should hold."""

    def __init__(self, path: Path, plan: Plan) -> None:
        self.path, self.plan = path, plan
        stored = _stored_fits(path)
        self.kept = self._wanted(stored)
        self.missing = missing_fits(plan, self.kept)
        self.is_stale = len(self.missing) > 0 or not np.array_equal(stored[KEY], self.kept[KEY])
        unwanted = pd.concat([stored, self.kept]).drop_duplicates(IDENTITY, keep=False)
        self.unwanted, self.restored = len(unwanted), 0
        self.keep_earlier = path.exists() and stored.empty  # it is damaged, or someone else's
        if self.is_stale:
            aside = pd.concat([stored[:0], *map(_stored_fits, set_aside_from(path))])
            before, self.kept = len(self.kept), self._wanted(pd.concat([stored, aside]))
            self.missing, self.restored = missing_fits(plan, self.kept), len(self.kept) - before
            safe = unwanted.merge(aside[IDENTITY].drop_duplicates())
            self.keep_earlier |= len(safe) < len(unwanted)

    def _wanted(self, fits: pd.DataFrame) -> pd.DataFrame:
        wanted = wanted_fits(self.plan)
        problems = {name: fingerprint(sweep.problem.settings) for name, sweep in self.plan.items()}
        wanted["problem"] = wanted["boundary"].map(problems)
        return wanted.merge(fits.drop_duplicates(IDENTITY), on=IDENTITY)

    def chunks(self, size: int = MOST_SEEDS) -> Iterator[Chunk]:
        """The missing fits, with those that can share their shuffles put together."""
        for name, fits in self.missing.groupby("boundary", sort=False):
            lacking: dict[int, tuple[int, ...]] = {}
            for seed, width in zip(fits["seed"].tolist(), fits["neurons"].tolist(), strict=True):
                lacking[seed] = (*lacking.get(seed, ()), width)
            for widths in sorted(set(lacking.values())):
                seeds = [seed for seed in lacking if lacking[seed] == widths]
                for first in range(0, len(seeds), size):
                    problem = self.plan[str(name)].problem
                    yield Chunk(str(name), problem, widths, seeds[first : first + size])

    def work(self) -> Iterator[Work]:
        chunks = list(self.chunks())
        for name, count in self.missing["boundary"].value_counts(sort=False).items():
            seconds = sum(chunk.seconds for chunk in chunks if chunk.boundary == name)
            yield Work(f"{self.path}: {count:,} fits of {name}", seconds)
        if self.restored:
            yield Work(f"{self.path}: bring back {counted(self.restored, 'fit')} set aside", 0)
        if self.unwanted:
            yield Work(f"{self.path}: set aside {counted(self.unwanted, 'fit')} not asked for", 0)
        if not (chunks or self.restored or self.unwanted):
            yield Work(f"{self.path}: put its fits in the order asked for", 0)

    def write(self, done: Sequence[Done[Trained]]) -> None:
        settings = {name: sweep.problem.settings for name, sweep in self.plan.items()}
        every = pd.concat([self.kept[COLUMNS.names], *(one.result.fits for one in done)])
        table = pa.Table.from_pandas(fresh_fits(self.plan, every, settings), COLUMNS)
        devices = {one.result.device for one in done}
        devices.update(one for several in set(self.kept["device"]) for one in several.split("; "))
        seconds = self.kept["seconds"].sum() + sum(one.seconds for one in done)
        device = "; ".join(sorted(devices))
        if moved := FORMAT.write(self.path, table, settings, seconds, device, self.keep_earlier):
            console.print(f"The earlier {self.path.name} is kept as {moved}.")
        console.print(f"Wrote {len(table):,} fits to {self.path} ({device}).")


def stale_work(course: Course, folder: Path) -> list[Work]:
    return plans_work(course_plans(course), folder)


def refresh(course: Course, folder: Path, machine: Machine) -> None:
    refresh_plans(course_plans(course), folder, machine)


def plans_work(plans: Mapping[str, Plan], folder: Path) -> list[Work]:
    return [work for file in _stale_files(plans, folder) for work in file.work()]


def refresh_plans(plans: Mapping[str, Plan], folder: Path, machine: Machine) -> None:
    """Make each plan's file hold exactly its fits. Any others are set aside, and never deleted."""
    with locked(folder):
        files = _stale_files(plans, folder)
        size = _chunk_size(files, machine)
        chunks = {file: list(file.chunks(size)) for file in files}
        tasks = [_task(chunk, machine.device) for file in files for chunk in chunks[file]]
        done = iter(run_tasks("Training", tasks, machine, folder))
        for file in files:
            file.write([next(done) for _ in chunks[file]])
        clear_checkpoints(folder)


def fit_chunk(chunk: Chunk, device: str) -> Trained:
    torch.set_num_threads(1)  # the tensors are small, and every core has a process
    problem, data = chunk.problem, chunk.problem.data()
    fastest = fastest_step(device, batch_size(problem.rows))
    trained = train(
        data.train, chunk.widths, chunk.seeds, problem.epochs, problem.adam, fastest, device
    )
    rows = []
    for width, networks in trained.items():
        for seed, network in zip(chunk.seeds, networks, strict=True):
            test = score(network, data.test)
            others = score(network, data.validation).f1, score(network, data.train).accuracy
            weights = network.weights
            rows.append((chunk.boundary, width, seed, test.f1, test.accuracy, *others, weights))
    how = "eager" if fastest is step else "compiled"
    return Trained(pd.DataFrame(rows, columns=COLUMNS.names), f"{device}, {how}")


def _stored_fits(path: Path) -> pd.DataFrame:
    """Each fit with its problem's fingerprint, device and seconds. An unusable file has none."""
    try:
        stored = FORMAT.read(path)
    except Unusable:
        none: pd.DataFrame = COLUMNS.empty_table().to_pandas()
        return none.assign(problem="", device="", seconds=0.0)
    fits: pd.DataFrame = stored.table.to_pandas()
    made = stored.provenance
    problems = {name: fingerprint(settings) for name, settings in made.settings.items()}
    return fits.assign(
        problem=fits["boundary"].map(problems),
        device=made.device,
        seconds=made.seconds / max(len(fits), 1),
    )


def _stale_files(plans: Mapping[str, Plan], folder: Path) -> list[GridFile]:
    files = (GridFile(folder / f"{name}.parquet", plan) for name, plan in plans.items())
    return [file for file in files if file.is_stale]


def _chunk_size(files: Sequence[GridFile], machine: Machine) -> int:
    """The largest size that leaves no process without a task."""
    size = MOST_SEEDS if machine.device == "cpu" else MOST_SEEDS_ON_GPU
    while size > FEWEST_SEEDS:
        if sum(len(list(file.chunks(size))) for file in files) >= machine.processes:
            break
        size //= 2
    return size


def _task(chunk: Chunk, device: str) -> Task[Trained]:
    settings = {
        "format": FORMAT.version,
        "boundary": chunk.boundary,
        "problem": chunk.problem.settings,
        "widths": chunk.widths,
        "seeds": chunk.seeds,
    }
    return Task(settings, partial(fit_chunk, chunk, device), chunk.seconds)
