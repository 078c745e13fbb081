"""`precompute far` and `find_far_models`, as a researcher uses them."""

import subprocess
import sys
import time

import numpy as np
import pandas as pd
import pytest
from distributed import LocalCluster
from precompute.formats.far import read_study

from precompute import find_far_models
from precompute.formats.store import locked

SMALL = [
    "--label",
    "subtype",
    "--controls",
    "2",
    "--far",
    "1",
    "--folds",
    "2",
    "--steps",
    "90",
    "--random-sets",
    "2",
    "--jobs",
    "1",
]


@pytest.fixture
def far(precompute, table, tmp_path):
    def run(*options, out="out", frame=table):
        frame.to_csv(tmp_path / "genes.csv", index=False)
        return precompute("far", tmp_path / "genes.csv", *SMALL, "--out", tmp_path / out, *options)

    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.csv")}


def test_it_says_what_it_used_and_found_and_writes_both_tables(far, table, tmp_path):
    run = far("--ban", "G1,g2", frame=table.rename(columns={"G0": "=1+1"}))
    assert run.exit_code == 0
    for said in "Using 30 features", "an ID: sample_id", "without G1 and G2?", "equally good":
        assert said in run.output
    models = pd.read_csv(tmp_path / "out/models.csv")
    assert list(models)[:4] == ["model", "kind", "test_accuracy", "verdict"]
    assert list(models["kind"]) == ["control", "control", "far", "banned", "banned"]
    importance = pd.read_csv(tmp_path / "out/importance.csv")
    assert list(importance) == ["model", "feature", "importance", "rank"]
    assert "'=1+1" in set(importance["feature"])
    for _, rows in importance.groupby("model"):
        assert (
            list(rows["rank"]) == list(range(1, 31)) and rows["importance"].is_monotonic_decreasing
        )
    banned = importance.query("model == 'named-ban' and importance == 0")
    assert set(banned["feature"]) == {"G1", "G2"}


def test_python_and_the_command_give_the_same_result(far, table, tmp_path):
    far()
    stored, provenance = read_study(tmp_path / "out/study.parquet")
    X, y = (
        table.set_index("sample_id").drop(columns="subtype"),
        table.set_index("sample_id").subtype,
    )
    result = find_far_models(X, y[::-1], jobs=1, **provenance.settings["study"])
    assert result.models == stored.models and result.patients == stored.patients


def test_a_dask_cluster_gives_the_same_result(table, quick):
    with LocalCluster(
        1, 1, False, host="127.0.0.1", protocol="tcp", dashboard_address=None
    ) as cluster:
        there = find_far_models(table, "subtype", scheduler=cluster.scheduler_address, **quick)
    assert there == find_far_models(table, "subtype", jobs=1, **quick)


def test_only_its_own_files_are_ever_replaced(far, tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    for name in "models.csv", "study.parquet", "notes.txt":
        (out / name).write_text("mine")
    assert "kept as" in far("--far", 0).output
    assert "kept as" not in far("--far", 0, "--seed", 1).output
    mine = {path.name for path in out.iterdir() if path.read_bytes() == b"mine"}
    assert mine == {"models.old1.csv", "study.old1.parquet", "notes.txt"}


def test_a_full_disk_or_a_second_run_leaves_the_earlier_result_whole(far, tmp_path, monkeypatch):
    far("--far", 0)
    before = contents(tmp_path / "out")
    with locked(tmp_path / "out"):
        assert "Another precompute is writing" in far().output

    def full(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("pyarrow.parquet.write_table", full)
    assert "No space left" in far("--far", 0, "--seed", 1).output
    assert contents(tmp_path / "out") == before


def test_a_killed_run_resumes_to_the_same_numbers(far, tmp_path):
    far(out="whole")
    command = [sys.executable, "-c", "from precompute.cli import app; app()", "far"]
    saved = tmp_path / "out/.unfinished"
    with subprocess.Popen([*command, tmp_path / "genes.csv", *SMALL, "--out", saved.parent]) as run:
        while len(list(saved.glob("*.checkpoint"))) < 2 and run.poll() is None:
            time.sleep(0.01)
        run.kill()
    next(saved.glob("*.checkpoint")).write_bytes(b"damaged")
    assert "resuming" in far().output
    assert contents(tmp_path / "out") == contents(tmp_path / "whole") and not saved.exists()


@pytest.mark.parametrize(
    "options, message",
    [
        (["--top", 25], "--top 25 is too large"),
        (["--margin", 3], "margin: Input should be less than 0.5"),
        (["--method", "best"], "'reliance' or 'hinge'"),
        (["--labels", "absent.csv"], "no file at absent.csv"),
        (["--group", "subtype"], "--group names the label"),
    ],
)
def test_a_mistake_gets_one_plain_message(far, tmp_path, options, message):
    run = far(*options)
    assert run.exit_code == 1 and message in run.output
    assert not contents(tmp_path / "out")


@pytest.mark.parametrize(
    "arguments, message",
    [
        (lambda X, y: (X, y[:50].to_numpy(), {}), "X has 60 rows, but y has 50"),
        (lambda X, y: (X, y[::-1], {}), "different indexes"),
        (lambda X, y: (X["G1"].to_numpy(), y, {}), r"must be \(samples, features\)"),
        (lambda X, y: (X.assign(age=np.arange(60) / 2), y, {}), "look clinical"),
        (lambda X, y: (X, y, {"control": 3}), 'did you mean "controls"'),
    ],
)
def test_mistakes_in_python_are_named(table, arguments, message):
    X, y, settings = arguments(table.drop(columns="subtype"), table["subtype"])
    with pytest.raises(ValueError, match=message):
        find_far_models(X, y, **settings)


def test_help_and_the_result_format_load_nothing_heavy():
    check = (
        "import sys, precompute.cli; assert 'numpy' not in sys.modules; "
        "import precompute.formats.far; assert not {'torch', 'scipy', 'sklearn'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
