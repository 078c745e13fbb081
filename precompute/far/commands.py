"""`precompute far` and `precompute metabric`. They import what they need only when run."""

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

NAMES = "Names, patterns such as '*_mut', or ranges FIRST:LAST, with commas between."


def _setting(about: str, default: str) -> object:
    """An option whose default lives in FarSettings, which is too slow to import for --help."""
    return typer.Option(help=f"{about}  [default: {default}]", show_default=False)


@plain_errors()
def far(
    table: Annotated[Path, typer.Argument(help="A CSV, TSV, .gz or Parquet file.")],
    label: Annotated[str, typer.Option(help="The column to predict.")],
    out: Annotated[Path, typer.Option(help="The folder to write to.")],
    labels: Annotated[
        Path | None,
        typer.Option(help="A file of sample IDs and labels. TABLE may then have genes in rows."),
    ] = None,
    group: Annotated[
        str | None, typer.Option(help="A column, such as the patient, whose rows stay together.")
    ] = None,
    features: Annotated[list[str] | None, typer.Option(help=f"Use only these. {NAMES}")] = None,
    exclude: Annotated[list[str] | None, typer.Option(help="Leave these columns out.")] = None,
    drop_class: Annotated[list[str] | None, typer.Option(help="Leave this class out.")] = None,
    ban: Annotated[
        list[str] | None, typer.Option(help="Is there an equally good model without these? A,B")
    ] = None,
    controls: Annotated[int | None, _setting("Ordinary models.", "10")] = None,
    far: Annotated[int | None, _setting("Far models, each with a banned twin.", "3")] = None,
    top: Annotated[int | None, _setting("Features in an explanation.", "25, or what fits")] = None,
    margin: Annotated[float | None, _setting("Accuracy that may be lost.", "0.03")] = None,
    seed: Annotated[int | None, _setting("Decides the splits and the starts.", "0")] = None,
    chain: Annotated[int | None, _setting("Far models in all, for the curve.", "--far")] = None,
    folds: Annotated[int | None, _setting("Cross-validation folds.", "5")] = None,
    method: Annotated[str | None, _setting("reliance, or the paper's hinge.", "reliance")] = None,
    weight: Annotated[float | None, _setting("A fixed push.", "it sets itself")] = None,
    window: Annotated[int | None, _setting("Earlier far models to avoid.", "all")] = None,
    keep: Annotated[int | None, _setting("Use the N most variable features.", "all")] = None,
    counts: Annotated[bool | None, _setting("Are the values raw counts?", "examine them")] = None,
    random_sets: Annotated[int | None, _setting("Random lists to compare with.", "200")] = None,
    steps: Annotated[int | None, _setting("Training steps for each model.", "600")] = None,
    chen: Annotated[
        bool, typer.Option("--chen", help="Train Chen et al.'s 1024-512 network.")
    ] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    device: Device = "cpu",
) -> None:
    """Ask of your own table: would an equally good model have named other features?"""
    machine = choose_machine(jobs, scheduler, device)
    from precompute.far.tables.columns import Choice
    from precompute.far.tables.layouts import read_table
    from precompute.formats.far_settings import CHEN, Training, check_settings

    training = CHEN if chen else Training()
    given = {
        **{"controls": controls, "far": far, "top": top, "margin": margin, "seed": seed},
        **{"chain": chain, "folds": folds, "method": method, "weight": weight, "window": window},
        **{"ban": ban, "keep": keep, "counts": counts, "random_sets": random_sets},
        "training": training.lasting(steps) if steps is not None else training,
    }
    settings = check_settings({name: value for name, value in given.items() if value is not None})
    choice = Choice(label, labels, group, features or (), exclude or (), drop_class or ())
    data = read_table(table, choice)

    from precompute.far.output import print_findings, write_folder
    from precompute.far.study import run_study
    from precompute.formats.store import locked
    from precompute.jobs import clear_checkpoints

    with locked(out):
        result, seconds = run_study(data, settings, machine, out)
        print_findings(result)
        write_folder(out, result, data.checksum, seconds, machine.device)
        clear_checkpoints(out)


@plain_errors()
def metabric(
    data: Annotated[
        Path | None,
        typer.Option(
            help="METABRIC_RNA_Mutation.csv, or a cBioPortal study folder or archive.",
            show_default="download the 489-gene table",
        ),
    ] = None,
    course_file: CourseFile = None,
    out: Annotated[
        Path | None,
        typer.Option(help="The folder to write to.", show_default="site/results/metabric"),
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    device: Device = "cpu",
) -> None:
    """Repeat the far-models paper's experiment on METABRIC, with the course's settings."""
    machine = choose_machine(jobs, scheduler, device)
    from precompute.far.stage import refresh, stale_work
    from precompute.formats.course import find_site, load_course
    from precompute.jobs import list_work

    course = load_course(course_file or (find_site() / "course.yml" if out else own_course(None)))
    folder = out or course.path.parent / "results" / "metabric"
    work = stale_work(course, folder)
    if not data:
        list_work(work, machine)
    if work or data:
        refresh(course, folder, machine, data)
