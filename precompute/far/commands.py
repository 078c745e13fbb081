"""`precompute far` and `precompute metabric`. Their imports are lazy, for --help."""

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
lazy from precompute.far.output import print_findings
lazy from precompute.far.stage import refresh, stale_work
lazy from precompute.far.study.run import run_study
lazy from precompute.far.tables.cohort import read_cohort
lazy from precompute.far.tables.columns import Choice
lazy from precompute.far.tables.layouts import read_table
lazy from precompute.formats.course import find_site, load_course
lazy from precompute.formats.far_settings import check_settings
lazy from precompute.formats.sections import check_choice
lazy from precompute.formats.store import locked
lazy from precompute.formats.study_folder import write_folder
lazy from precompute.jobs import clear_checkpoints, console, list_work

NAMES = "Names, patterns such as '*_mut', or ranges FIRST:LAST, with commas between."


def _setting(about: str, default: str) -> object:
    """An option whose default lives in FarSettings, which is too slow to import for --help."""
    return typer.Option(help=f"{about}  [default: {default}]", show_default=False)


@plain_errors()
def far(
    table: Annotated[Path, typer.Argument(help="A CSV, TSV, .gz, Excel or Parquet file.")],
    label: Annotated[str, typer.Option(help="The column to predict.")],
    out: Annotated[Path, typer.Option(help="The folder to write to.")],
    model: Annotated[
        str | None, _setting("deeptype, linear or forest.", "deeptype; linear for short lists")
    ] = None,
    size: Annotated[
        int | None, typer.Option(help="Find short lists: every model reads this many features.")
    ] = None,
    signature: Annotated[
        list[str] | None, typer.Option(help="Test your own short list against rivals. A,B,C")
    ] = None,
    score: Annotated[str | None, _setting("accuracy, balanced or auc.", "accuracy")] = None,
    test: Annotated[
        Path | None, typer.Option(help="A second cohort, on which the final lists are scored.")
    ] = None,
    test_labels: Annotated[
        Path | None, typer.Option(help="The second cohort's labels, if they are in another file.")
    ] = None,
    shared_only: Annotated[
        bool, typer.Option("--shared-only", help="Use only the features that both cohorts have.")
    ] = False,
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
    far: Annotated[int | None, _setting("Far models.", "3")] = None,
    top: Annotated[int | None, _setting("Features in an explanation.", "25, or what fits")] = None,
    margin: Annotated[float | None, _setting("Score that may be lost.", "0.03")] = None,
    seed: Annotated[int | None, _setting("Decides the splits and the starts.", "0")] = None,
    chain: Annotated[int | None, _setting("Far models in all, for the curve.", "--far")] = None,
    folds: Annotated[int | None, _setting("Cross-validation folds.", "5")] = None,
    repeats: Annotated[int | None, _setting("Repeats, with new splits and seeds.", "3")] = None,
    method: Annotated[str | None, _setting("reliance, or the paper's hinge.", "reliance")] = None,
    weight: Annotated[float | None, _setting("A fixed push.", "it sets itself")] = None,
    window: Annotated[int | None, _setting("Earlier far models to avoid.", "all")] = None,
    keep: Annotated[int | None, _setting("Use the N most variable features.", "all")] = None,
    counts: Annotated[bool | None, _setting("Are the values raw counts?", "examine them")] = None,
    random_sets: Annotated[int | None, _setting("Random lists to compare with.", "200")] = None,
    steps: Annotated[int | None, _setting("DeepType's training steps.", "300")] = None,
    chen: Annotated[
        bool, typer.Option("--chen", help="Train Chen et al.'s 1024-512 network.")
    ] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    device: Device = "cpu",
) -> None:
    """Ask of your own table: would an equally good model have named other features?"""
    machine = choose_machine(jobs, scheduler, device)
    if model is not None:  # the settings also know "own", which only Python can give
        check_choice("model", model, ("deeptype", "linear", "forest"))
    settings = check_settings(
        steps=steps,
        model=model,
        size=size,
        signature=signature,
        score=score,
        ban=ban,
        controls=controls,
        far=far,
        chain=chain,
        top=top,
        margin=margin,
        seed=seed,
        folds=folds,
        repeats=repeats,
        method=method,
        weight=weight,
        window=window,
        random_sets=random_sets,
        keep=keep,
        counts=counts,
        training="chen" if chen else None,
    )
    if test_labels and not test:
        raise ValueError("--test-labels needs --test, the second cohort's table.")
    choice = Choice(label, labels, group, features or (), exclude or (), drop_class or ())
    data = read_table(table, choice)
    second = replace(choice, labels_file=test_labels or labels)
    cohort = read_cohort(test, data, second) if test else None

    with locked(out):
        result = run_study(data, settings, machine, out, cohort=cohort, shared_only=shared_only)
        print_findings(result)
        for moved in write_folder(out, result):
            console.print(f"A file that was in the way is kept as {moved}.")
        console.print(f"Wrote report.html, study.parquet and the CSV files to {out}.")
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
    course = load_course(course_file or (find_site() / "course.yml" if out else own_course(None)))
    folder = out or course.path.parent / "results" / "metabric"
    work = stale_work(course, folder)
    if not data:
        list_work(work, machine)
    if work or data:
        refresh(course, folder, machine, data)
