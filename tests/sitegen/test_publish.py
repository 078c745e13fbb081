"""The output folder is a whole site at every moment, and other people's files are safe in it."""

import errno
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from sitegen.publish import publish


def site_of(folder, version):
    (folder / "assets").mkdir(parents=True)
    (folder / f"assets/app-{version}.js").write_text(version)
    for page in "a.html", "index.html":
        (folder / page).write_text(f"assets/app-{version}.js")
    return folder


def is_whole(out):
    return all((out / (out / page).read_text()).is_file() for page in ("a.html", "index.html"))


def visible(out):
    return sorted(str(path.relative_to(out)) for path in out.rglob("[!.]*") if path.is_file())


def test_only_its_own_files_are_replaced_or_deleted(tmp_path):
    out = tmp_path / "out"
    publish(site_of(tmp_path / "1", "old"), out)
    (out / "CNAME").write_text("mine")
    (out / "assets/notes.txt").write_text("mine")
    publish(site_of(tmp_path / "2", "new"), out)
    assert visible(out) == [
        "CNAME",
        "a.html",
        "assets/app-new.js",
        "assets/notes.txt",
        "index.html",
    ]


def test_someone_elses_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(FileExistsError, match="not written by Many Fits"):
        publish(site_of(tmp_path / "1", "new"), tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.parametrize("files_that_fit", [0, 1, 2])
def test_a_full_disk_leaves_a_whole_site(tmp_path, monkeypatch, files_that_fit):
    out, new = tmp_path / "out", site_of(tmp_path / "2", "new")
    publish(site_of(tmp_path / "1", "old"), out)
    room, copy = iter(range(files_that_fit)), shutil.copyfile

    def copy_while_there_is_room(source, target):
        if next(room, None) is None:
            target.write_text("cut")
            raise OSError(errno.ENOSPC, "No space left on device")
        copy(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", copy_while_there_is_room)
        with pytest.raises(OSError, match="No space left"):
            publish(new, out)
    assert is_whole(out)
    publish(new, out)
    assert visible(out) == visible(new)


def test_builds_at_the_same_time_take_turns(tmp_path):
    sites = [site_of(tmp_path / str(number), str(number)) for number in range(8)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda site: publish(site, tmp_path / "out"), sites))
    assert visible(tmp_path / "out") in map(visible, sites)
    assert is_whole(tmp_path / "out")
