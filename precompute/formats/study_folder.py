"""The folder that `precompute far` and `result.save` write."""

from contextlib import ExitStack
from pathlib import Path

import pandas as pd

from precompute.formats.report import report_html
from precompute.formats.store import Unusable, replacing, set_aside
from precompute.formats.study import FarResult
from precompute.formats.study_files import STUDY, read_study, write_study
from precompute.formats.study_tables import TABLES

FORMULA_START = r"^(?=[=+\-@\t\r])"


def files(result: FarResult) -> dict[str, bytes]:
    """Each file that is made from a result, by name."""
    tables = {f"{name}.csv": _csv(table(result)) for name, table in TABLES.items()}
    return tables | {"report.html": report_html(result)}


def write_folder(folder: Path, result: FarResult) -> list[Path]:
    """Write a result's files into a locked `folder`, and say which files were set aside.

    Nothing is lost. An earlier study is renamed, and so is any file that it could not make again.
    """
    study = folder / STUDY
    try:
        earlier = read_study(study)[0]
    except Unusable:
        earlier = None
    contents = files(result)
    remade = files(earlier) if earlier and earlier != result else {}
    with ExitStack() as drafts:
        for name, content in contents.items():
            drafts.enter_context(replacing(folder / name)).write_bytes(content)
        write_study(drafts.enter_context(replacing(study)), result)
        in_the_way = [study] if study.exists() and earlier != result else []
        for name, content in contents.items():
            path = folder / name
            if path.is_dir() or (
                path.exists() and path.read_bytes() not in (content, remade.get(name))
            ):
                in_the_way.append(path)
        return [set_aside(path) for path in in_the_way]


def _csv(table: pd.DataFrame) -> bytes:
    """A name such as =1+1 gets an apostrophe, so that a spreadsheet does not run it."""
    for name in table.select_dtypes(exclude=["number", "bool"]):
        table[name] = table[name].astype("string").str.replace(FORMULA_START, "'", regex=True)
    return table.to_csv(index=False, float_format="%.6g", lineterminator="\n").encode()
