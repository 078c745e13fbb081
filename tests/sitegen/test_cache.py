import pytest

from sitegen.project import CHECKSUMS, cached

DAMAGE = {
    "deleted": lambda folder: (folder / "deep/part.gz").unlink(),
    "cut short": lambda folder: (folder / "deep/part.gz").write_text("wh"),
    "overwritten": lambda folder: (folder / "deep/part.gz").write_text("whale"),
    "unlisted": lambda folder: (folder / CHECKSUMS).write_text('{"deep'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_made_again_and_a_sound_one_is_not(damage, tmp_path, monkeypatch):
    monkeypatch.setattr("sitegen.project.user_cache_path", lambda *_, **__: tmp_path)
    made = []

    def make(folder):
        made.append(folder)
        (folder / "deep").mkdir()
        (folder / "deep/part.gz").write_text("whole")

    folder = cached("runtime", make)
    DAMAGE[damage](folder)
    assert (cached("runtime", make) / "deep/part.gz").read_text() == "whole"
    cached("runtime", make)
    assert len(made) == 2
