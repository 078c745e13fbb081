"""`precompute far` and `find_far_models`, as a researcher uses them."""

import inspect
import re
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from distributed import LocalCluster

from precompute import find_far_models, load_study
from precompute.formats.far_settings import FarSettings
from precompute.formats.store import locked
from precompute.formats.study_files import read_study

SMALL = [
    "--label",
    "subtype",
    "--controls",
    "2",
    "--far",
    "1",
    "--folds",
    "2",
    "--repeats",
    "1",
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


def test_it_says_what_it_used_and_found_and_writes_its_tables(far, table, tmp_path):
    run = far("--ban", "G1,g2", frame=table.rename(columns={"G0": "=1+1"}))
    assert run.exit_code == 0
    for said in "Using 30 features", "an ID: sample_id", "without G1 and G2?", "equally good":
        assert said in run.output
    models = pd.read_csv(tmp_path / "out/models.csv")
    assert {"old_in_top", "shuffled_accuracy", "top_alone_accuracy"} < set(models)  # as released
    assert list(models)[:4] == ["model", "kind", "test_accuracy", "verdict"]
    assert list(models["kind"]) == ["control", "control", "far", "banned", "banned"]
    importance = pd.read_csv(tmp_path / "out/importance.csv")
    assert list(importance) == ["model", "feature", "importance", "rank", "selected"]
    assert "'=1+1" in set(importance["feature"])
    for _, rows in importance.groupby("model"):
        weighted = rows["importance"] > 0
        assert list(rows["rank"][weighted]) == list(range(1, weighted.sum() + 1))
        assert rows["rank"][~weighted].isna().all() and rows["importance"].is_monotonic_decreasing
    banned = importance.query("model == 'named-ban' and importance == 0")
    assert set(banned["feature"]) == {"G1", "G2"}
    assert list(pd.read_csv(tmp_path / "out/signatures.csv"))[:2] == ["model", "feature"]
    features = pd.read_csv(tmp_path / "out/features.csv")
    assert list(features)[:5] == ["feature", "selected", "drop_cost", "substitute", "verdict"]


def test_python_and_the_command_give_the_same_result(far, table, tmp_path):
    far()
    stored, provenance = read_study(tmp_path / "out/study.parquet")
    X, y = (
        table.set_index("sample_id").drop(columns="subtype"),
        table.set_index("sample_id").subtype,
    )
    result = find_far_models(X, y[::-1], jobs=1, **provenance.settings["study"])
    assert result.models == stored.models and result.patients == stored.patients


def test_save_writes_the_commands_files_and_load_study_opens_them(far, tmp_path):
    far("--model", "linear")
    loaded = load_study(tmp_path / "out")
    assert loaded.save(str(tmp_path / "copy")) == []
    for name in [*contents(tmp_path / "out"), "report.html"]:
        assert (tmp_path / "copy" / name).read_bytes() == (tmp_path / "out" / name).read_bytes()
    assert load_study(str(tmp_path / "copy/study.parquet")) == loaded


def test_every_setting_is_a_keyword_with_the_same_default():
    keywords = inspect.signature(find_far_models).parameters
    for name, field in FarSettings.model_fields.items():
        assert keywords[name].default == (None if name == "training" else field.default)


def test_steps_is_a_keyword_too(table):
    result = find_far_models(table, "subtype", steps=100, controls=1, far=0, folds=2, repeats=1)
    training = result.settings.training
    assert training.supervised_steps + training.clustered_steps == 100


def test_a_small_table_is_warned_of_before_training_and_still_gets_its_intervals(far, tmp_path):
    output = far("--model", "linear").output
    assert 0 < output.index("too small for a margin of 3 points") < output.index("Controls")
    result = load_study(tmp_path / "out")
    assert result.outcome == "unsure" and result.too_small.rows_needed > 200
    assert "too small" in str(result)
    for model in result.models:
        assert model.gap.low < model.gap.estimate < model.gap.high
    wider = far("--model", "linear", "--margin", result.too_small.supported_margin).output
    assert "too small" not in wider


def test_a_feature_that_keep_removed_is_known_as_unused(table):
    table["G5"] /= 100
    result = find_far_models(table, "subtype", model="linear", keep=29, margin=0.4, random_sets=0)
    removed = result.features.index("G5")
    assert [at for at, answer in enumerate(result.answers) if answer == "unused"] == [removed]
    assert {model.rank[removed] for model in result.models} == {None}


def test_a_notebook_shows_the_answer_and_names_stay_text(table):
    table.columns = table.columns.str.replace("G", "<b>")
    result = find_far_models(table, "subtype", size=2, repeats=1, random_sets=0)
    html = result._repr_html_()
    assert result.answer[0] in html and "&lt;b&gt;" in html and "<b>" not in html


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result(table, quick):
    with LocalCluster(
        1, 1, False, host="127.0.0.1", protocol="tcp", dashboard_address=None
    ) as cluster:
        there = find_far_models(table, "subtype", scheduler=cluster.scheduler_address, **quick)
    assert there == find_far_models(table, "subtype", jobs=1, **quick)


def test_an_earlier_study_and_other_peoples_files_are_set_aside(far, tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    for name in "models.csv", "study.parquet", "notes.txt":
        (out / name).write_text("mine")
    assert "kept as" in far("--far", 0).output
    assert "kept as" not in far("--far", 0).output
    first = contents(out)["models.csv"]
    assert far("--far", 0, "--seed", 1).output.count("kept as") == 1
    load_study(out / "study.old2.parquet").save(tmp_path / "again")
    assert contents(tmp_path / "again")["models.csv"] == first != contents(out)["models.csv"]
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
        (["--model", "tree"], "deeptype, linear, forest"),
        (["--model", "linear", "--weight", 1], "says how a network is pushed"),
        (["--score", "f1"], "'accuracy', 'balanced' or 'auc'"),
        (["--size", 3, "--top", 4], "Give size or top"),
        (["--test", "absent.csv"], "no file at absent.csv"),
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
        (lambda X, y: (X, y, {"test": X}), r"second cohort's \(X, y\)"),
        (lambda X, y: (X, y, {"repeats": 0}), "repeats: Input should be greater"),
    ],
)
def test_mistakes_in_python_are_named(table, arguments, message):
    X, y, settings = arguments(table.drop(columns="subtype"), table["subtype"])
    with pytest.raises(ValueError, match=message):
        find_far_models(X, y, **settings)


def test_help_and_the_result_format_load_nothing_heavy():
    check = (
        "import sys, precompute.cli; assert 'numpy' not in sys.modules; "
        "import precompute.formats.study_files; "
        "assert not {'torch', 'scipy', 'sklearn'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.slow
def test_the_manuals_python_examples_run(tmp_path, monkeypatch):
    docs = Path(__file__).parents[2] / "docs"
    page = "".join((docs / name).read_text("utf-8") for name in ("far-models.md", "learners.md"))
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(code, names)
    assert names["result"].has_signal and (tmp_path / "study/report.html").is_file()
