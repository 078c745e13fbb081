"""What `precompute far` leaves in its folder, and prints."""

from contextlib import ExitStack
from pathlib import Path

import pandas as pd

from precompute.formats.far import FORMAT, FarResult, read_study, write_study
from precompute.formats.report import report_html
from precompute.formats.store import Unusable, replacing, set_aside
from precompute.jobs import console

STUDY = "study.parquet"
FORMULA_START = r"^(?=[=+\-@\t\r])"


def files(result: FarResult) -> dict[str, bytes]:
    """Each file that is made from a result, by name."""
    return {
        "models.csv": _csv(result.models_table()),
        "importance.csv": _csv(result.importance_table()),
        "report.html": report_html(result),
    }


def write_folder(folder: Path, result: FarResult, data: str, seconds: float, device: str) -> None:
    """Replace an earlier run's files, once all the new ones are written. Any other is renamed."""
    try:
        earlier = files(read_study(folder / STUDY)[0])
    except Unusable:
        earlier = {}
    contents = files(result)
    with ExitStack() as drafts:
        for name, content in contents.items():
            drafts.enter_context(replacing(folder / name)).write_bytes(content)
        moved = [FORMAT.make_room(folder / STUDY)]
        write_study(folder / STUDY, result, data, seconds, device)
        for name, content in contents.items():
            path = folder / name
            if path.is_dir() or (
                path.exists() and path.read_bytes() not in (content, earlier.get(name))
            ):
                moved.append(set_aside(path))
    for path in filter(None, moved):
        console.print(f"A file that was in the way is kept as {path}.")
    console.print(f"Wrote {', '.join(contents)} and {STUDY} to {folder}.")


def print_findings(result: FarResult) -> None:
    console.print(f"\n{'model':<12}{'accuracy':>9}   {'against the controls':<28}verdict")
    for model in result.models:
        if model.kind != "control":
            gap = f"{model.gap.estimate:+.1%} ({model.gap.low:+.1%} to {model.gap.high:+.1%})"
            holding = "" if model.let_go else ", still relies on old features"
            start = f"{model.name:<12}{model.accuracy.estimate:>9.1%}"
            console.print(f"{start}   {gap:<28}{model.verdict}{holding}")
    console.print(f"\n{result}\n")


def _csv(table: pd.DataFrame) -> bytes:
    """A name such as =1+1 gets an apostrophe, so that a spreadsheet does not run it."""
    for name in table.select_dtypes(exclude=["number", "bool"]):
        table[name] = table[name].str.replace(FORMULA_START, "'", regex=True)
    return table.to_csv(index=False, float_format="%.6g", lineterminator="\n").encode()
