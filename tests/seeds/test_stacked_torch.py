import os
import shutil

import numpy as np
import pytest
import torch

import pywasm
from precompute.seeds.step import COMPILER_OPTIONS, fastest_step, step
from precompute.seeds.trainer import train
from tests.harness import plain_torch

ZIGZAG = [(-10, -7), (-4, 6), (3, -6), (10, 7)]
SAMPLE = pywasm.boundary_data(ZIGZAG).train
ADAM = pywasm.Adam()


@pytest.fixture(params=["eager", "compiled"])
def any_step(request):
    torch.set_num_threads(1)
    if request.param == "eager":
        return step
    if not shutil.which(os.environ.get("CXX", "c++")):
        pytest.skip("There is no C++ compiler.")
    compiled = fastest_step("cpu", 71)
    assert compiled is not step, "There is a compiler, but PyTorch could not compile the step."
    return compiled


def test_a_rejected_compiler_option_is_named(monkeypatch, capsys):
    monkeypatch.setitem(COMPILER_OPTIONS, "no_such_option", True)
    assert fastest_step.__wrapped__("cpu", 71) is step
    assert "no_such_option" in capsys.readouterr().err


def test_weights_match_plain_pytorch(any_step):
    trained = train(SAMPLE, [1, 3, 30], [7, 2**32 - 1], 2, ADAM, any_step)
    for width in 1, 3, 30:
        expected = plain_torch.train(SAMPLE, width, 2**32 - 1, epochs=2)
        np.testing.assert_allclose(trained[width][1].weights, expected.weights, atol=1e-4)


def test_a_fit_does_not_depend_on_its_stack(any_step):
    crowd = train(SAMPLE, [2, 5, 30], range(70), 2, ADAM, any_step)
    for width in 5, 30:
        [alone] = train(SAMPLE, [width], [53], 2, ADAM, any_step)[width]
        np.testing.assert_array_equal(alone.weights, crowd[width][53].weights)


def test_a_small_sample_and_other_adam_settings_match_pywasm():
    sample, adam = pywasm.boundary_data(ZIGZAG, 50, 0.1).train, pywasm.Adam(0.03, 0.8, 0.9999)
    theirs = pywasm.Trainer(sample, [1], [5], adam)
    theirs.advance(10)
    [ours] = train(sample, [1], [5], 10, adam, step)[1]
    np.testing.assert_allclose(ours.weights, theirs.networks()[0][0].weights, atol=1e-4)


@pytest.mark.slow
def test_the_stored_grid_is_large_and_agrees_with_pywasm(course, grid):
    assert len(grid) >= 20_000
    stored = grid.set_index(["boundary", "neurons", "seed"])["f1"]
    widths, gaps = [width for width in course.grid.widths if width <= 8], []
    for name, boundary in course.boundaries.items():
        seeds = stored[name].index.unique("seed")[-4:].tolist()
        data = pywasm.boundary_data(boundary.knots)
        live = pywasm.Trainer(data.train, widths, seeds)
        live.advance(course.grid.epochs)
        for width, networks in zip(widths, live.networks(), strict=True):
            for seed, network in zip(seeds, networks, strict=True):
                gaps.append(abs(pywasm.score(network, data.test).f1 - stored[name, width, seed]))
    close = sum(gap <= 0.002 for gap in gaps)
    print(f"{close} of {len(gaps)} close")
    assert close >= 0.95 * len(gaps)
