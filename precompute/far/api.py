"""`find_far_models`: the far-models study, from Python."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from precompute.far.study import run_study
from precompute.far.tables.cells import texts
from precompute.far.tables.columns import Choice
from precompute.far.tables.layouts import Annotations, samples_in_rows
from precompute.far.tables.sheet import frame_sheet
from precompute.formats.far import FarResult
from precompute.formats.far_settings import check_settings
from precompute.jobs import Machine


def find_far_models(
    X: pd.DataFrame | ArrayLike,
    y: str | ArrayLike,
    *,
    group: str | ArrayLike | None = None,
    features: str | Sequence[str] = (),
    exclude: str | Sequence[str] = (),
    drop_classes: str | Sequence[str] = (),
    ban: str | Sequence[str] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    device: str = "cpu",
    **settings: Any,
) -> FarResult:
    """Would an equally good model of `y` have named other features of `X`? Print the result.

    `X` has a row for each sample; an array's features are called x0, x1 and so on. `y` and
    `group` each have a value for each row, or name a column of `X`. `settings` are the fields of
    `FarSettings`: controls, far, top, margin, seed and the rest.
    """
    checked = check_settings({**settings, "ban": _names(ban)})
    machine = Machine(jobs, scheduler, device)
    machine.check()
    if not isinstance(X, pd.DataFrame):
        if np.ndim(X) != 2:
            raise ValueError(f"X must be (samples, features), but its shape is {np.shape(X)}.")
        X, features = pd.DataFrame(np.asarray(X)).add_prefix("x"), features or "*"
    sheet = frame_sheet("X", X)
    used: list[str] = []

    def cells(argument: str, given: str | ArrayLike) -> tuple[str, list[str | None]]:
        if isinstance(given, str):
            used.append(sheet.names[place := sheet.find(given)])
            return used[-1], texts(sheet.columns[place])
        series = _aligned(argument, given, X.index)
        name = argument if series.name is None else str(series.name)
        if isinstance(given, pd.Series | pd.DataFrame) and name in sheet.names:
            used.append(name)  # X still holds the column that this was taken from
        return name, texts(frame_sheet(argument, series.to_frame(argument)).columns[0])

    label, labels = cells("y", y)
    group_name, groups = (None, None) if group is None else cells("group", group)
    ids: list[str | None] = [str(name) for name in X.index]
    if group is None and X.index.has_duplicates and not pd.api.types.is_integer_dtype(X.index):
        raise ValueError("X's index repeats. Give group=X.index to keep each one's rows together.")
    choice = Choice(
        label, None, group_name, _names(features), _names(exclude), _names(drop_classes)
    )
    data = samples_in_rows(sheet, Annotations(label, labels, groups, ids, used), choice)
    return run_study(data, checked, machine)[0]


def _aligned(argument: str, given: Any, index: "pd.Index[Any]") -> "pd.Series[Any]":
    """`given` in the order of X's rows. Sample names are matched; row numbers are not trusted."""
    if np.ndim(given) == 2 and np.shape(given)[1] == 1:
        given = (
            pd.DataFrame(given).iloc[:, 0] if isinstance(given, pd.DataFrame) else np.ravel(given)
        )
    if np.ndim(given) != 1:
        raise ValueError(f"{argument} must have one value for each row of X.")
    series: pd.Series[Any] = pd.Series(given)
    named = not pd.api.types.is_integer_dtype(series.index)
    if named and series.index.is_unique and index.isin(series.index).all():
        return series.reindex(index)
    if len(series) != len(index):
        raise ValueError(f"X has {len(index):,} rows, but {argument} has {len(series):,}.")
    both_numbered = not named and pd.api.types.is_integer_dtype(index)
    in_doubt = both_numbered or (named and not pd.api.types.is_integer_dtype(index))
    if isinstance(given, pd.Series) and in_doubt and not series.index.equals(index):
        raise ValueError(
            f"X and {argument} have different indexes. Align them, or give {argument}.to_numpy() "
            "if their rows are already in the same order."
        )
    return series


def _names(given: str | Sequence[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(map(str, given))
