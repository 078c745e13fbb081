"""`precompute seeds`: refresh a course's seed grids, or compute one grid of your own."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from precompute.options import (
    CourseFile,
    Device,
    Jobs,
    Scheduler,
    choose_machine,
    own_course,
    plain_errors,
)
lazy from precompute.formats.course import MAX_SEEDS, find_site, load_course
lazy from precompute.formats.sections import check_choice
lazy from precompute.formats.seed_grid import Sweep, course_plans, draw_seeds
lazy from precompute.jobs import list_work
lazy from precompute.seeds.stage import plans_work, refresh_plans
lazy from pywasm.limits import MAX_EPOCHS, MAX_NEURONS, MAX_SEED, check_whole


@plain_errors()
def seeds(
    course_file: CourseFile = None,
    out: Annotated[
        Path | None, typer.Option(help="The folder to write to.", show_default="site/results/seeds")
    ] = None,
    boundary: Annotated[
        str | None, typer.Option(help="Boundaries from the course, such as classic,tent.")
    ] = None,
    neurons: Annotated[str | None, typer.Option(help="Widths, such as 4,8.")] = None,
    seeds: Annotated[int | None, typer.Option(help="How many seeds at each width.")] = None,
    seed_list: Annotated[str | None, typer.Option(help="Exact seeds, such as 7,42.")] = None,
    epochs: Annotated[int | None, typer.Option(help="Passes over the training points.")] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    device: Device = "cpu",
) -> None:
    """Train the course's stale seed grids, or one grid of your own.

    Any of --boundary, --neurons, --seeds, --seed-list and --epochs asks for one grid, written to
    fits.parquet in --out. The course supplies whatever you leave out.
    """
    machine = choose_machine(jobs, scheduler, device)
    own_grid = any(given is not None for given in (boundary, neurons, seeds, seed_list, epochs))
    if own_grid and not out:
        raise ValueError("Give --out a folder for this grid, so that the site's is left alone.")
    course = load_course(course_file or (find_site() / "course.yml" if out else own_course(None)))
    plans = course_plans(course)

    if own_grid:
        names = list(course.boundaries) if boundary is None else _split("--boundary", boundary)
        for name in names:
            check_choice("boundary", name, course.boundaries)
        widths = _numbers("--neurons", neurons, 1, MAX_NEURONS)
        chosen = _numbers("--seed-list", seed_list, 0, MAX_SEED)
        if seeds is not None:
            if chosen:
                raise ValueError("Give --seeds or --seed-list, not both.")
            check_whole("--seeds", seeds, 1, MAX_SEEDS)
            chosen = draw_seeds(seeds)
        epochs = course.grid.epochs if epochs is None else epochs
        check_whole("--epochs", epochs, 1, MAX_EPOCHS)
        grid = {}
        for name in names:
            usual = plans["fits"][name]
            problem = replace(usual.problem, epochs=epochs)
            grid[name] = Sweep(problem, widths or usual.widths, chosen or usual.seeds)
        plans = {"fits": grid}

    folder = out or course.path.parent / "results" / "seeds"
    work = plans_work(plans, folder)
    list_work(work, machine)
    if work:
        refresh_plans(plans, folder, machine)


def _split(option: str, text: str) -> list[str]:
    if items := [item.strip() for item in text.split(",") if item.strip()]:
        return items
    raise ValueError(f"{option} is empty.")


def _numbers(option: str, text: str | None, low: int, high: int) -> list[int]:
    """The distinct whole numbers in a list such as 4,8, in the order given."""
    items = [] if text is None else _split(option, text)
    for item in items:
        if not (item.isdecimal() and low <= int(item) <= high):
            raise ValueError(
                f'{option} takes whole numbers from {low} to {high:,}, with commas, not "{item}".'
            )
    return list(dict.fromkeys(map(int, items)))
