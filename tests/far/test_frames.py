"""X and y from Python, categorical features, and a second cohort."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

from precompute.far.tables.cohort import frame_cohort, read_cohort
from precompute.far.tables.columns import Choice
from precompute.far.tables.frames import frame_dataset

GENES = [f"G{at}" for at in range(30)]


def classes(data):
    return [data.classes[number] for number in data.labels]


@pytest.fixture
def people():
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "name": [f"Person {row}" for row in range(30)],
            "age": random.integers(18, 70, 30),
            "degree": ["F", "M", "O"] * 10,
            "story": [f"was seen on day {row % 20}" for row in range(30)],
            "weight": random.normal(70, 9, 30).round(2),
            "sex": ["f", "f", "m", "m", None] * 6,
            "outcome": ["no", "yes"] * 15,
        }
    )


@pytest.mark.parametrize("library", [pd.DataFrame, pl.from_pandas, pa.table])
def test_any_frame_keeps_its_names_and_its_label_is_no_feature(table, library):
    frame = library(table)
    for y in "subtype", frame["subtype"], list(table["subtype"]):
        data = frame_dataset(frame, y)
        assert data.features == GENES and classes(data) == list(table["subtype"])
        np.testing.assert_array_equal(data.values, table[GENES].to_numpy(np.float32))


def test_a_recoded_label_is_no_feature_unless_it_is_named(table):
    table["code"] = np.where(table["subtype"] == "LumA", 3, 7)
    data = frame_dataset(table, "subtype")
    assert data.features == GENES and "Left out as a copy of the label: code." in data.notes
    assert frame_dataset(table, "subtype", features=["G1", "code"]).features == ["G1", "code"]


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix, sparse.coo_array])
def test_arrays_may_be_sparse(table, form):
    values = table[GENES].clip(0).to_numpy(np.float32)
    data = frame_dataset(form(values), table["subtype"])
    assert data.features[:2] == ["x0", "x1"]
    np.testing.assert_array_equal(data.values, values)


@pytest.mark.parametrize("ours, theirs", [(str, int), (int, str), (int, int), (str, str)])
def test_a_shuffled_y_is_matched_by_its_index(table, ours, theirs):
    X = table[GENES].set_axis([ours(7001 + row) for row in range(60)])
    y = table["subtype"].set_axis([theirs(7001 + row) for row in range(60)])
    assert classes(frame_dataset(X, y.sample(frac=1, random_state=0))) == list(y)


def test_a_y_that_cannot_be_matched_is_refused(table):
    X, y = table[GENES], table["subtype"]
    shuffled = y.sample(frac=1, random_state=0)
    for frame, labels in (X, shuffled), (X.set_axis(table["sample_id"]), shuffled):
        with pytest.raises(ValueError, match="different indexes"):
            frame_dataset(frame, labels)
    with pytest.raises(ValueError, match="X has 60 rows, but y has 59"):
        frame_dataset(X, y.to_numpy()[1:])


def test_names_and_the_row_numbers_of_a_filtered_frame_are_paired_by_position(table):
    kept = table[table["G0"] > -1]
    data = frame_dataset(kept.set_index("sample_id")[GENES], kept["subtype"])
    assert classes(data) == list(kept["subtype"]) and data.patients == list(kept["sample_id"])


def test_the_names_of_groups_are_no_category(table):
    table = table.sort_values("subtype").assign(sample_id=np.arange(60) + 0.5)
    table["mouse"] = table["subtype"] + (np.arange(60) // 5).astype(str)
    with pytest.raises(ValueError, match="--group mouse"):
        frame_dataset(table, "subtype")
    for choice in {"group": "mouse"}, {"exclude": "mouse"}:
        assert frame_dataset(table, "subtype", **choice).features == GENES


def test_a_categorical_column_is_one_feature_and_text_is_none(people):
    data = frame_dataset(people, "outcome")
    assert data.features == ["age", "degree", "weight", "sex"]
    assert data.categories == {"degree": ["F", "M", "O"], "sex": ["f", "m"]}
    assert data.feature_of.tolist() == [0, 1, 1, 1, 2, 3, 3]
    assert data.columns_of([3, 0, 1]).tolist() == [5, 6, 0, 1, 2, 3]
    assert data.is_indicator.tolist() == [False, True, True, True, False, True, True]
    np.testing.assert_array_equal(
        data.values[2:5, data.is_indicator],
        [[0, 0, 1, 0, 1], [1, 0, 0, 0, 1], [0, 1, 0, np.nan, np.nan]],
    )
    assert data.notes[1:4] == [
        "Categorical, and one feature each: degree and sex.",
        "Left out as an ID: name.",
        "Left out as free text or dates: story.",
    ]


def test_numbers_of_a_categorical_type_are_categories(people):
    people["degree"] = pd.Categorical([10, 20, 30] * 10)
    assert frame_dataset(people, "outcome").categories["degree"] == ["10", "20", "30"]


def test_codes_that_are_mostly_numbers_are_categories(people):
    people["degree"] = ["1", "2", "3+"] * 10
    assert frame_dataset(people, "outcome").categories["degree"] == ["1", "2", "3+"]


def test_a_second_cohort_is_matched_by_feature_category_and_class(people, tmp_path):
    first = frame_dataset(people, "outcome")
    pd.DataFrame(
        {
            "SEX": ["M", "M", "M"],
            "extra": [1.5, 2.5, 0.5],
            "outcome": ["yes", "yes", "No"],
            "degree": ["O", "new", "M"],
            "age": [30, 31, 32],
        }
    ).to_csv(tmp_path / "b.csv", index=False)
    second = read_cohort(tmp_path / "b.csv", first, Choice("outcome"))
    assert (second.features, second.classes) == (first.features, first.classes)
    assert classes(second) == ["yes", "yes", "no"]
    gap = np.nan
    np.testing.assert_array_equal(
        second.values,
        [[30, 0, 0, 1, gap, 0, 1], [31, gap, gap, gap, gap, 0, 1], [32, 0, 1, 0, gap, 0, 1]],
    )
    assert second.absent == ("weight",)
    assert 'new to "degree": new' in " ".join(second.notes)
    second.require([0, 1, 3])
    with pytest.raises(ValueError, match=r"b\.csv has no values for weight"):
        second.require([0, 2])


@pytest.mark.parametrize(
    "change, message",
    [
        (lambda rest: rest.replace("Basal", "Her2"), "has the class Her2"),
        (lambda rest: rest.rename(columns=lambda name: name.replace("G", "H")), "any feature of"),
        (lambda rest: rest, "repeats 2 samples of X: S38 and S39"),
    ],
)
def test_a_second_cohort_that_is_no_test_is_refused(table, change, message):
    first = frame_dataset(table[:40], "subtype")
    with pytest.raises(ValueError, match=message):
        frame_cohort(change(table[38:].reset_index(drop=True)), "subtype", first)
