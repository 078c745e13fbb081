"""Kills, full disks, damage and company: earlier results stay whole, and the numbers the same."""

import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from precompute.formats.store import locked


def test_a_killed_run_with_no_compiler_resumes_with_the_same_numbers(tiny, precompute):
    tiny["lesson"]["longer"]["epochs"] = 20
    tiny["grid"]["epochs"] = 10
    tiny.save()
    command = [sys.executable, "-c", "from precompute.cli import app; app()", "seeds", "--jobs=1"]
    with subprocess.Popen(command, env=os.environ | {"CXX": "no-such-compiler"}) as run:
        while run.poll() is None and len(list(tiny.results.rglob("*.checkpoint"))) < 2:
            time.sleep(0.005)
        run.kill()
    assert not tiny.fits.exists()
    damaged = next(tiny.results.rglob("*.checkpoint"))
    damaged.write_bytes(damaged.read_bytes()[:-20])

    assert "resuming" in precompute()
    assert tiny.grid().provenance.device == "cpu, eager"
    assert not list(tiny.results.rglob(".unfinished"))
    precompute("seeds", "--out", "unbroken")
    for name in "fits.parquet", "longer.parquet", "noisy.parquet":
        assert_frame_equal(*map(pd.read_parquet, [tiny.fits.with_name(name), f"unbroken/{name}"]))


def test_a_full_disk_keeps_the_earlier_result_and_the_new_work(tiny, precompute, monkeypatch):
    precompute()
    before = tiny.fits.read_bytes()
    tiny["grid"]["seeds"] = 5
    tiny.save()

    def fill_up(table, path, **options):
        path.write_bytes(b"PAR1")
        raise OSError(errno.ENOSPC, "full")

    with monkeypatch.context() as full:
        full.setattr("pyarrow.parquet.write_table", fill_up)
        assert "No space left on device" in precompute(status=1)
    assert tiny.fits.read_bytes() == before
    assert not list(tiny.results.rglob("*.draft"))
    assert "2 of 2 tasks already done" in precompute()
    assert len(tiny.grid().fits) == 20


@pytest.mark.parametrize("damage", ["cut short", "one bit flipped"])
def test_a_damaged_result_is_refused_and_then_computed_again(tiny, precompute, damage):
    precompute()
    sound, content = tiny.grid().fits, bytearray(tiny.fits.read_bytes())
    content[1500] ^= 1  # among the weights
    tiny.fits.write_bytes(content[:1500] if damage == "cut short" else content)
    with pytest.raises(ValueError, match=r"is damaged\. Run `precompute seeds`"):
        tiny.grid()
    precompute()
    assert_frame_equal(tiny.grid().fits, sound)


def test_a_second_run_at_once_is_turned_away(tiny, precompute):
    with locked(tiny.fits.parent):
        assert "Another precompute is writing" in precompute(status=1)
    assert "Wrote 16 fits" in precompute()


def test_out_loses_neither_other_files_nor_an_earlier_grid(tiny, precompute):
    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("keep")
    pd.DataFrame({"theirs": [1]}).to_parquet("mine/fits.parquet")
    for seed in 1, 2:
        assert "is kept as" in precompute("seeds", "--seed-list", seed, "--out", "mine")
    assert Path("mine/notes.txt").read_text() == "keep"
    assert list(pd.read_parquet("mine/fits.old1.parquet")) == ["theirs"]
    assert set(pd.read_parquet("mine/fits.old2.parquet")["seed"]) == {1}
    assert set(pd.read_parquet("mine/fits.parquet")["seed"]) == {2}


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_numbers(tiny, precompute):
    distributed = pytest.importorskip("distributed")
    precompute()
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        env={"TORCHDYNAMO_DISABLE": "1"},
    ) as cluster:
        precompute("seeds", "--scheduler", cluster.scheduler_address, "--out", "cluster")
        assert cluster.scheduler.n_tasks >= 4
    assert_frame_equal(*map(pd.read_parquet, [tiny.fits, "cluster/fits.parquet"]))


def test_workers_end_with_a_killed_run():
    code = """if True:
        import functools, os, signal
        from precompute.jobs import Machine, Task, run_tasks
        kill = functools.partial(os.kill, os.getpid(), signal.SIGKILL)
        run_tasks("Dying", [Task({}, kill, 1), Task({}, os.getpid, 1)], Machine(jobs=2))
    """
    # The output stays open, and so this waits, for as long as any worker lives.
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60).returncode < 0
    )
