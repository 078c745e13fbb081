import subprocess
import sys

import pandas as pd
import pytest

import pywasm
from precompute.formats import seed_grid
from precompute.formats.seed_grid import FORMAT, StaleGrid


def test_one_grid_has_the_fits_that_pywasm_gives(tiny, precompute):
    options = "--boundary tent --neurons 4,8 --seed-list 42,7,42 --epochs 3 --out mine"
    precompute("seeds", *options.split())
    fits = pd.read_parquet("mine/fits.parquet")
    assert list(fits)[:5] == ["boundary", "neurons", "seed", "f1", "accuracy"]
    assert fits[["neurons", "seed"]].to_numpy().tolist() == [[4, 42], [4, 7], [8, 42], [8, 7]]
    [live] = pywasm.fit(tiny["boundaries"]["tent"]["knots"], 8, [7], epochs=3)
    assert fits["weights"][3] == pytest.approx(live.weights, abs=1e-4)
    assert (fits["f1"][3], fits["accuracy"][3]) == pytest.approx((live.f1, live.accuracy), abs=1e-3)


def test_bare_precompute_lists_the_work_does_it_and_then_has_none(tiny, precompute):
    listed = precompute("--dry-run")
    assert "8 fits of tent" in listed and "Likely time" in listed
    assert not tiny.results.exists()
    precompute()
    grid = tiny.grid()
    assert (len(grid.fits), len(grid.longer), len(grid.noisy)) == (16, 2, 4)
    assert grid.provenance.settings["tent"]["epochs"] == 1
    assert "torch" in grid.provenance.versions
    assert precompute() == "Everything is up to date.\n"


def test_editing_a_boundary_recomputes_that_boundary_alone(tiny, precompute):
    precompute()
    before = tiny.grid().fits.set_index("boundary")["f1"]
    tiny["boundaries"]["tent"]["knots"][1] = [2, 3]
    tiny["title"] = "Another title"
    tiny.save()
    with pytest.raises(StaleGrid, match=r"8 fits of tent are stale.*Run `precompute seeds`"):
        tiny.grid()
    printed = precompute()
    assert "8 fits of tent" in printed and "zigzag" not in printed
    after = tiny.grid().fits.set_index("boundary")["f1"]
    assert after["zigzag"].equals(before["zigzag"])
    assert not after["tent"].equals(before["tent"])


def test_a_grid_grown_in_steps_equals_one_made_at_once(tiny, precompute):
    precompute()
    tiny["grid"].update(widths=[3, 5, 8], seeds=6)
    tiny.save()
    assert "10 fits of tent" in precompute()
    precompute("seeds", "--out", "at-once")
    pd.testing.assert_frame_equal(*map(pd.read_parquet, [tiny.fits, "at-once/fits.parquet"]))


@pytest.mark.parametrize("edit", ["fewer seeds", "no tent", "other knots"])
def test_an_edit_sets_fits_aside_and_undoing_it_needs_no_training(
    tiny, precompute, monkeypatch, edit
):
    precompute()
    before, course = tiny.grid(), tiny.path.read_text()
    match edit:
        case "fewer seeds":
            tiny["grid"]["seeds"] = 3
        case "no tent":
            del tiny["boundaries"]["tent"]
        case "other knots":
            tiny["boundaries"]["tent"]["knots"][1] = [2, 3]
    tiny.save()
    printed = precompute("seeds")
    assert "set aside" in printed and "is kept as site/results/seeds/fits.old1.parquet" in printed

    monkeypatch.delattr("precompute.seeds.stage.fit_chunk")
    for _ in range(2):
        tiny.path.write_text(course)
        assert "bring back" in precompute("seeds")
        pd.testing.assert_frame_equal(tiny.grid().fits, before.fits)
        assert tiny.grid().provenance.device == before.provenance.device
        tiny.save()
        precompute("seeds")
    assert len(list(tiny.fits.parent.glob("fits.old*"))) <= 2


def test_the_courses_grid_does_not_destroy_a_grid_of_ones_own(tiny, precompute):
    mine = ["seeds", "--boundary", "tent", "--neurons", "5", "--seed-list", "7", "--out", "mine"]
    precompute(*mine)
    assert "set aside 1 fit" in precompute("seeds", "--out", "mine")
    assert pd.read_parquet("mine/fits.old1.parquet")["seed"].tolist() == [7]
    assert "Training" not in precompute(*mine)


def test_a_course_without_the_lesson_has_only_the_grid_computed(tiny, precompute):
    tiny["chapters"] = ["lab"]
    tiny.save()
    precompute("seeds")
    assert [path.name for path in tiny.results.rglob("*.parquet")] == ["fits.parquet"]
    grid = tiny.grid()
    assert (len(grid.fits), len(grid.longer), len(grid.noisy)) == (16, 0, 0)


def test_a_new_recipe_or_format_makes_everything_stale(tiny, precompute, monkeypatch):
    precompute()
    monkeypatch.setattr(seed_grid, "RECIPE_VERSION", 99)
    with pytest.raises(StaleGrid, match="16 fits of zigzag, tent are stale"):
        tiny.grid()
    monkeypatch.setattr(seed_grid, "FORMAT", type(FORMAT)(FORMAT.name, 99))
    with pytest.raises(StaleGrid, match="format version 1, not 99"):
        tiny.grid()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--boundary tant --out x", 'did you mean "tent"?'),
        ("--neurons 4;8 --out x", 'not "4;8"'),
        ("--neurons 65 --out x", "from 1 to 64"),
        ("--seed-list , --out x", "--seed-list is empty"),
        ("--seeds 100000 --out x", "from 1 to 99,999"),
        ("--seeds 2 --seed-list 1 --out x", "not both"),
        ("--epochs 0 --out x", "--epochs must be"),
        ("--seeds 2", "Give --out"),
        ("--seeds 2 --out site/course.yml", "is a file"),
        ("--device abacus", 'cannot use the device "abacus"'),
        ("--course absent.yml", "no course file at absent.yml"),
    ],
)
def test_a_bad_option_is_named(tiny, precompute, options, message):
    assert message in precompute("seeds", *options.split(), status=1)


def test_a_missing_extra_gets_a_one_line_remedy(tiny, precompute, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    [line] = precompute(status=1).splitlines()
    assert 'pip install "manyfits[precompute]"' in line


@pytest.mark.parametrize(
    ("module", "heavy"),
    [("precompute.cli", "numpy pydantic torch"), ("precompute.formats.seed_grid", "joblib torch")],
)
def test_light_modules_stay_light(module, heavy):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert module in loaded and not set(heavy.split()) & set(loaded.split())
