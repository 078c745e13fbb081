"""The `precompute` command. Its heavy imports are lazy, so that --help is instant."""

import sys
from io import TextIOWrapper
from pathlib import Path
from types import ModuleType
from typing import Annotated

import typer

from precompute.far.commands import far, metabric
from precompute.options import (
    CourseFile,
    Device,
    Jobs,
    Scheduler,
    choose_machine,
    own_course,
    plain_errors,
)
from precompute.seeds.command import seeds
lazy from precompute.far import stage as metabric_stage
lazy from precompute.formats.course import installed_site, load_course
lazy from precompute.jobs import list_work
lazy from precompute.seeds import stage as seeds_stage

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(seeds)
app.command()(metabric)
app.command()(far)


@app.callback(invoke_without_command=True)
@plain_errors()
def refresh_all(
    context: typer.Context,
    course_file: CourseFile = None,
    results: Annotated[
        Path | None, typer.Option(help="The results folder.", show_default="beside the course")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list the stale work.")] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    device: Device = "cpu",
) -> None:
    """Compute the results behind a Many Fits site. With no command, refresh all that is stale."""
    if isinstance(sys.stdout, TextIOWrapper):  # a redirected stream may lack a name's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    if command := context.invoked_subcommand:
        if any((course_file, results, dry_run, jobs, scheduler, device != "cpu")):
            raise ValueError(f"Put the options after the command: precompute {command} ...")
        return
    machine = choose_machine(jobs, scheduler, device)
    course = load_course(own_course(course_file))
    # A teacher's course is built on the package's own METABRIC results for as long as they match.
    own = course_file or results or Path("site/results/metabric").exists()
    results = results or course.path.parent / "results"
    stages: dict[Path, ModuleType] = {results / "seeds": seeds_stage}
    if course.needs("metabric") and (
        own or metabric_stage.stale_work(course, installed_site() / "results/metabric")
    ):
        stages[results / "metabric"] = metabric_stage
    stale = {folder: stage.stale_work(course, folder) for folder, stage in stages.items()}
    list_work([item for work in stale.values() for item in work], machine)
    for folder, stage in stages.items():
        if stale[folder] and not dry_run:
            stage.refresh(course, folder, machine)
