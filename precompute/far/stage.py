"""Bring the site's METABRIC results up to date."""

from pathlib import Path

from precompute.formats.course import Course
from precompute.formats.far_settings import FarSettings
from precompute.formats.store import Unusable, locked, replacing, set_aside
from precompute.formats.study_files import FORMAT, answers, read_study, study_settings, write_study
from precompute.jobs import Machine, Work, clear_checkpoints, console
lazy from precompute.far.metabric import download_table, read_metabric_data
lazy from precompute.far.output import print_findings
lazy from precompute.far.study.run import run_study

TABLE_SHAPE = 1_900, 489


def stale_work(course: Course, folder: Path) -> list[Work]:
    """What does not match the course's settings. It needs no data, and loads no torch."""
    return [
        Work(f"{folder / name}.parquet: far models", settings.seconds(*TABLE_SHAPE))
        for name, settings in course.metabric.studies().items()
        if not _answers(folder / f"{name}.parquet", settings)
    ]


def refresh(course: Course, folder: Path, machine: Machine, data: Path | None = None) -> None:
    """Compute each study that is not the result of these settings on `data`, or on the download."""
    with locked(folder):
        if data is None:
            _check_same_source(folder)
        datasets = read_metabric_data(data or download_table())
        datasets["signatures"] = datasets["subtype"]
        for name, settings in course.metabric.studies().items():
            path, wanted = (
                folder / f"{name}.parquet",
                study_settings(settings, datasets[name].checksum),
            )
            if FORMAT.is_fresh(path, wanted):
                console.print(f"{path} is up to date.")
                continue
            earlier = sorted(folder.glob(f"{name}.old*.parquet"))
            if kept := next((old for old in earlier if FORMAT.is_fresh(old, wanted)), None):
                _make_room(path)
                console.print(f"{kept} has these settings, and is now {kept.rename(path)}.")
                continue
            result = run_study(datasets[name], settings, machine, folder)
            with replacing(path) as draft:
                write_study(draft, result)
                _make_room(path)
            print_findings(result)
            console.print(f"Wrote {path}.")
        clear_checkpoints(folder)


def _make_room(path: Path) -> None:
    if path.exists():
        console.print(f"The earlier {path.name} is kept as {set_aside(path)}.")


def _answers(path: Path, settings: FarSettings) -> bool:
    try:
        return answers(FORMAT.read(path).provenance, settings)
    except Unusable:
        return False


def _check_same_source(folder: Path) -> None:
    """Results from a teacher's own copy of the full study must not turn into the download's."""
    try:
        result, _ = read_study(folder / "subtype.parquet")
    except Unusable:
        return
    if len(result.features) != TABLE_SHAPE[1]:
        raise ValueError(
            f"The results in {folder} came from {result.source}, not from the 489-gene table. "
            "Name the data to refresh them from: precompute metabric --data PATH"
        )
