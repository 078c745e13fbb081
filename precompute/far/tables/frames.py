"""The X, y and group that Python's callers give: data frames of any library, arrays, or sparse."""

from collections.abc import Sequence
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from precompute.far.dataset import Dataset, check_size
from precompute.far.tables.cells import text, texts
from precompute.far.tables.columns import Choice, Texts
from precompute.far.tables.layouts import Annotations, samples_in_rows
from precompute.far.tables.sheet import Sheet, make_sheet

Names = str | Sequence[str]


def frame_dataset(
    X: Any,
    y: Any,
    *,
    group: Any = None,
    features: Names = (),
    exclude: Names = (),
    drop_classes: Names = (),
    first: Dataset | None = None,
) -> Dataset:
    """`y` and `group` each have a value for each row of `X`, or name one of its columns."""
    sheet, index = _sheet("X" if first is None else "X_test", X)
    if not hasattr(X, "columns"):  # an array has no clinical columns to tell from the rest
        features = features or "*"
    used: list[str] = []
    notes: list[str] = []

    def cells(argument: str, given: Any) -> tuple[str, Texts]:
        if isinstance(given, str):
            used.append(sheet.names[place := sheet.find(given)])
            return used[-1], texts(sheet.columns[place])
        series = _series(argument, given)
        name = argument if series.name in (None, "") else str(series.name)
        if name == series.name and name in sheet.names:
            used.append(name)
            notes.append(f"Left out {name}, since {argument} has its name.")
        has_index = isinstance(given, pd.Series | pd.DataFrame)
        order = _order(argument, series.index if has_index else None, len(series), index, sheet)
        values = texts(_column(series))
        return name, [values[row] for row in order]

    label, labels = cells("y", y)
    group_name, groups = (None, None) if group is None else cells("group", group)
    ids = None if index is None or _is_default(index) else [text(name) for name in index]
    repeats = index is not None and index.has_duplicates and index.dtype.kind not in "iu"
    if repeats and group is None and first is None:
        raise ValueError("X's index repeats. Give group=X.index to keep each one's rows together.")
    choice = Choice(
        label, None, group_name, _names(features), _names(exclude), _names(drop_classes), first
    )
    return samples_in_rows(sheet, Annotations(label, labels, groups, ids, used, notes), choice)


def _sheet(source: str, X: Any) -> tuple[Sheet, pd.Index[Any] | None]:
    """X's columns, and its index if it is of a kind that has one."""
    if isinstance(X, pd.DataFrame):  # narwhals refuses its repeated names and mixed columns
        check_size(source, *X.shape)
        names = [str(name) for name in X.columns]
        if len(kinds := set(X.dtypes)) == 1 and isinstance(kinds.pop(), np.dtype):
            return _array_sheet(source, X.to_numpy(), names), X.index
        return make_sheet(source, names, [_column(column) for _, column in X.items()]), X.index
    frame = nw.from_native(X, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        frame = frame.collect()
    if isinstance(frame, nw.DataFrame):
        check_size(source, *frame.shape)
        table = frame.to_arrow()
        return make_sheet(source, table.column_names, table.columns), None
    shape = X.shape if sparse.issparse(X) else np.shape(X)
    if len(shape) != 2:
        raise ValueError(f"{source} must be (samples, features), but its shape is {shape}.")
    check_size(source, *shape)
    array = X.astype(np.float32).toarray() if sparse.issparse(X) else np.asarray(X)
    return _array_sheet(source, array, [f"x{place}" for place in range(shape[1])]), None


def _array_sheet(source: str, array: np.ndarray, names: list[str]) -> Sheet:
    if array.dtype.kind in "fiu":
        columns = [pa.chunked_array([column]) for column in np.ascontiguousarray(array.T)]
    else:
        columns = [_column(pd.Series(column)) for column in array.T]
    return make_sheet(source, names, columns)


def _column(series: pd.Series[Any]) -> pa.ChunkedArray:
    if isinstance(series.dtype, pd.SparseDtype):
        series = pd.Series(series.to_numpy())
    if isinstance(series.dtype, pd.CategoricalDtype):  # of anything, even intervals
        return _column(series.astype("string")).dictionary_encode()
    cells = pa.array(series.astype("string") if series.dtype == object else series)
    return cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells])


def _series(argument: str, given: Any) -> pd.Series[Any]:
    if isinstance(given, pd.DataFrame) and given.shape[1] == 1:
        return given.iloc[:, 0]
    if isinstance(given, pd.Series | pd.Index):
        return given if isinstance(given, pd.Series) else pd.Series(given.to_flat_index())
    other = nw.from_native(given, pass_through=True, allow_series=True)
    if isinstance(other, nw.DataFrame) and other.shape[1] == 1:
        other = other.get_column(other.columns[0])
    if isinstance(other, nw.Series):
        return pd.Series(other.to_list(), name=other.name)
    if np.ndim(given) == 2 and np.shape(given)[1] == 1:
        given = np.ravel(given.toarray() if sparse.issparse(given) else given)
    if np.ndim(given) != 1:
        raise ValueError(f"{argument} must have one value for each row of X.")
    return pd.Series(given)


def _order(
    argument: str,
    theirs: pd.Index[Any] | None,
    length: int,
    ours: pd.Index[Any] | None,
    sheet: Sheet,
) -> Sequence[int]:
    """For each row of X, its row of `argument`: by name where both name their rows."""
    rows = len(sheet.columns[0])
    if ours is not None and theirs is not None and not ours.equals(theirs):
        places = {text(name): place for place, name in enumerate(theirs)}
        names = [text(name) for name in ours]
        # 0, 1, 2... may be names, or may be what is left after names were dropped.
        numbered = _is_default(ours) or _is_default(theirs)
        if not numbered and len(places) == length and all(name in places for name in names):
            return [places[name] for name in names]
        # One may hold names and the other the row numbers of the frame that both came from.
        counted = [index for index in (ours, theirs) if index.dtype.kind in "iu"]
        unrelated = len(counted) == 1 and places.keys().isdisjoint(names)
        in_step = names == list(places) or (unrelated and counted[0].is_monotonic_increasing)
        if length == rows and not in_step:
            raise ValueError(
                f"X and {argument} have different indexes. Align them, or give "
                f"{argument}.to_numpy() if their rows are already in the same order."
            )
    if length != rows:
        raise ValueError(f"X has {rows:,} rows, but {argument} has {length:,}.")
    return range(rows)


def _is_default(index: pd.Index[Any]) -> bool:
    return index.equals(pd.RangeIndex(len(index)))


def _names(given: Names) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(map(str, given))
