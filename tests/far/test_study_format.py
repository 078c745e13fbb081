"""A stored study: version 1's migration, and the TypeScript types."""

from pathlib import Path

import pyarrow.parquet as pq
import pytest

from precompute.formats.study_files import load_study, read_study, write_study
from sitegen.study_types import TYPES, study_types

ROOT = Path(__file__).parents[2]
VERSION_1 = Path(__file__).with_name("study-v1.parquet")  # made-up data, written by 091ae75


def test_a_version_1_study_opens_whole():
    (old,) = pq.read_table(VERSION_1).to_pylist()
    new = load_study(VERSION_1).model_dump(mode="json")
    assert new["controls_score"] == old.pop("controls_accuracy")
    assert new["baselines"]["chance"] == old["baselines"].pop("majority")
    assert new["conclusion"][:-1] == old.pop("conclusion")
    assert new["settings"]["training"] == old["settings"].pop("training") | {"prune": False}
    for part in "baselines", "settings":
        assert old.pop(part).items() <= new[part].items()
    for before, after in zip(old.pop("curve"), new["curve"], strict=True):
        assert after.pop("score") == before.pop("accuracy") and after == before
    methods = {}
    for before, after in zip(old.pop("models"), new["models"], strict=True):
        methods[before.pop("method")] = after["role"], after["penalty"]
        assert after["shuffled_score"] == before.pop("shuffled_accuracy")
        assert list(after["patient_map"].values()) == list(
            map(before.pop, ["map_x", "map_y", "cluster"])
        )
        for rank, kept, weight in zip(
            before.pop("rank"), after["rank"], before["importance"], strict=True
        ):
            assert kept == (rank if weight else None)
        for pair, kept in zip(before.pop("stand_ins"), after["stand_ins"], strict=True):
            assert pair.items() <= kept.items()
        assert before.items() <= after.items()
    assert len(set(methods.values())) == len(methods) == 6
    assert old.items() <= new.items()


def test_a_version_1_study_says_that_its_intervals_are_of_the_old_kind(tmp_path):
    study = load_study(VERSION_1)
    assert study.intervals == "bootstrap" and "intervals are of the old kind" in str(study)
    assert study.outcome == "yes" and study.settings.repeats == 1
    assert study.answers[study.features.index("G12")] == "unused"
    assert study.top_features("far-1") == ["G6", "G7"]
    write_study(tmp_path / "study.parquet", study)
    again, provenance = read_study(tmp_path / "study.parquet")
    assert again == study and (provenance.version, provenance.seconds) == (2, 4.2)


def test_a_missing_or_damaged_study_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"study\.parquet is missing"):
        load_study(tmp_path)
    (tmp_path / "study.parquet").write_bytes(VERSION_1.read_bytes()[:-100])
    with pytest.raises(ValueError, match=r"study\.parquet is damaged"):
        load_study(tmp_path)


def test_the_typescript_types_are_fresh():
    fresh = (ROOT / TYPES).read_text("utf-8") == study_types(ROOT)
    assert fresh, "Run `python -m sitegen.study_types`."
