import numpy as np
import pytest
import torch

import pywasm
from benchmarks import plain_torch
from precompute.seeds.step import fastest_step, step
from precompute.seeds.trainer import train

ZIGZAG = [(-10, -7), (-4, 6), (3, -6), (10, 7)]
SAMPLE = pywasm.boundary_data(ZIGZAG).train
ADAM = pywasm.Adam()


@pytest.fixture(params=["eager", "compiled"])
def any_step(request):
    torch.set_num_threads(1)
    if request.param == "eager":
        return step
    if (compiled := fastest_step("cpu", 71)) is step:
        pytest.skip("There is no C++ compiler.")
    return compiled


def test_weights_match_plain_pytorch(any_step):
    trained = train(SAMPLE, [3, 30], [7, 2**32 - 1], 2, ADAM, any_step)
    for width in 3, 30:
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


def test_the_stored_grid_is_large_and_agrees_with_pywasm(course, grid):
    assert len(grid) >= 20_000
    cells = grid.groupby(["boundary", "neurons"])
    gaps = []
    for boundary, width in ("zigzag", 3), ("classic", 4), ("saw", 8):
        stored = cells.get_group((boundary, width)).sample(14, random_state=0)
        live = pywasm.fit(course.boundaries[boundary].knots, width, stored["seed"].tolist())
        gaps += [abs(fit.f1 - f1) for fit, f1 in zip(live, stored["f1"], strict=True)]
    assert np.mean(np.array(gaps) <= 0.002) >= 0.95
