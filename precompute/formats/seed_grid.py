"""Seed grids: which fits a course asks for, how they are stored, and which are still to do."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from precompute.formats.course import MAX_SEEDS, Course
from precompute.formats.store import Format, Provenance, Settings, Unusable, same_settings
from pywasm.data import ROWS, Dataset, boundary_data
from pywasm.recipe import RECIPE_VERSION, Adam

FORMAT = Format("seed grid", version=1)
COLUMNS = pa.schema(
    {
        "boundary": pa.string(),
        "neurons": pa.int32(),
        "seed": pa.int64(),
        "f1": pa.float64(),  # on the test points, like accuracy
        "accuracy": pa.float64(),
        "validation_f1": pa.float64(),  # choose between fits on this
        "train_accuracy": pa.float64(),
        "weights": pa.list_(pa.float32()),  # as pywasm.network.Network takes them
    }
)
KEY = ["boundary", "neurons", "seed"]


class StaleGrid(ValueError):
    """Stored fits that are missing, damaged or out of date. `precompute seeds` mends them."""


@dataclass(frozen=True)
class Problem:
    """All that decides a fit, but for its width and its seed."""

    knots: tuple[tuple[float, float], ...]
    epochs: int
    rows: int = ROWS
    noise: float = 0.0
    adam: Adam = field(default_factory=Adam)

    @property
    def settings(self) -> Settings:
        return {**asdict(self), "recipe_version": RECIPE_VERSION}

    def data(self) -> Dataset:
        return boundary_data(self.knots, self.rows, self.noise)


@dataclass(frozen=True)
class Sweep:
    """One problem, fitted at each width from each seed."""

    problem: Problem
    widths: Sequence[int]
    seeds: Sequence[int]


Plan = Mapping[str, Sweep]  # what one file should hold, by boundary name


@dataclass(frozen=True, eq=False)
class SeedGrid:
    """A course's stored fits, by boundary in course order, then width, then seed as drawn."""

    fits: pd.DataFrame
    longer: pd.DataFrame
    noisy: pd.DataFrame
    provenance: Provenance  # of `fits`


def read_grid(course: Course, results: Path) -> SeedGrid:
    """The fits in `results`/seeds, or a `StaleGrid` that says what to run if any are stale."""
    folder = results / "seeds"
    tables = {name: COLUMNS.empty_table().to_pandas() for name in ("longer", "noisy")}
    provenances = {}
    for name, plan in course_plans(course).items():
        path = folder / f"{name}.parquet"
        try:
            stored = FORMAT.read(path)
        except Unusable as error:
            raise StaleGrid(f"{error} Run `{_remedy(course, folder)}`.") from None
        tables[name] = fresh_fits(plan, stored.table.to_pandas(), stored.provenance.settings)
        provenances[name] = stored.provenance
        if len(stale := missing_fits(plan, tables[name])):
            raise StaleGrid(
                f"{path} does not match {course.path}: {len(stale):,} fits of "
                f"{', '.join(stale['boundary'].unique())} are stale or missing. "
                f"Run `{_remedy(course, folder)}`."
            )
    return SeedGrid(**tables, provenance=provenances["fits"])


def course_plans(course: Course) -> dict[str, Plan]:
    """The plan of each file that the course needs: the grid, and the lesson's two experiments."""
    grid = {
        name: Sweep(
            Problem(tuple(boundary.knots), course.grid.epochs),
            course.grid.widths,
            draw_seeds(course.seed_count(name)),
        )
        for name, boundary in course.boundaries.items()
    }
    if not course.needs("lesson"):
        return {"fits": grid}
    name, longer, noisy = course.story.boundary, course.lesson.longer, course.lesson.noisy
    story = grid[name]
    for_longer = replace(story.problem, epochs=longer.epochs)
    on_noise = replace(story.problem, epochs=noisy.epochs, rows=noisy.rows, noise=noisy.noise)
    return {
        "fits": grid,
        "longer": {name: Sweep(for_longer, [course.story.neurons], story.seeds[: longer.seeds])},
        "noisy": {name: Sweep(on_noise, story.widths, draw_seeds(noisy.seeds))},
    }


def draw_seeds(count: int) -> list[int]:
    """The first `count` of one fixed shuffle of 1 to 99,999, so more seeds extend a grid."""
    # Unlike default_rng, RandomState promises the same stream in every NumPy version.
    return [int(seed) + 1 for seed in np.random.RandomState(0).permutation(MAX_SEEDS)[:count]]


def wanted_fits(plan: Plan) -> pd.DataFrame:
    cells = (
        pd.MultiIndex.from_product([[name], sweep.widths, sweep.seeds], names=KEY).to_frame()
        for name, sweep in plan.items()
    )
    return pd.concat(cells, ignore_index=True)


def fresh_fits(plan: Plan, fits: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """Those of `fits`, made under `settings`, that the plan still wants, in the plan's order."""
    fresh = [
        name for name in plan if same_settings(settings.get(name), plan[name].problem.settings)
    ]
    return wanted_fits(plan).merge(fits[fits["boundary"].isin(fresh)], on=KEY)


def missing_fits(plan: Plan, fresh: pd.DataFrame) -> pd.DataFrame:
    wanted = wanted_fits(plan).merge(fresh[KEY], how="left", indicator=True)
    return wanted.loc[wanted["_merge"] == "left_only", KEY]


def _remedy(course: Course, folder: Path) -> str:
    site = Path("site").resolve()
    if (course.path.resolve(), folder.resolve()) == (site / "course.yml", site / "results/seeds"):
        return "precompute seeds"
    return shlex.join(["precompute", "seeds", "--course", str(course.path), "--out", str(folder)])
