import numpy as np
import pytest

from pywasm import Network, Sample, Trainer, boundary_data, score
from pywasm.boundary import count_bends
from pywasm.holes import gap_hole, in_hole
from pywasm.shapes import SHAPES, shape_data
from pywasm.table import table_data

CLASSIC = [(-10, -10), (-8.875, -3.75), (-4.21875, -3.75), (-0.3125, 1.25), (5, -5), (10, 10)]


def test_the_classic_boundary_has_the_published_class_sizes():
    data = boundary_data(CLASSIC[::-1])
    assert (data.train.labels.sum(), data.test.labels.sum()) == (2184, 2140)


def test_noise_and_sample_size_touch_only_the_training_points():
    clean, noisy = boundary_data(CLASSIC), boundary_data(CLASSIC, rows=2000, noise=0.2)
    assert (noisy.train.points == clean.train.points[:2000]).all()
    assert (noisy.train.labels != clean.train.labels[:2000]).mean() == pytest.approx(0.2, abs=0.03)
    assert (noisy.test.labels == clean.test.labels).all()


def test_validation_points_are_neither_training_nor_test_points():
    data = boundary_data(CLASSIC)
    points = np.vstack([data.train.points, data.validation.points, data.test.points])
    assert len(np.unique(points, axis=0)) == 15_000


@pytest.mark.parametrize(
    ("knots", "bends"),
    [(CLASSIC, 4), ([(-10, -5), (0, 0), (10, 5)], 0), ([(-5, -5), (5, 5)], 2)],
)
def test_bends(knots, bends):
    assert count_bends(knots) == bends


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes_are_roughly_balanced(shape):
    assert 0.35 < shape_data(shape).test.labels.mean() < 0.65


def test_every_sample_avoids_a_gap_and_keeps_its_size():
    whole, data = boundary_data(CLASSIC), boundary_data(CLASSIC, gap=(-4, 4))
    for name in "train", "validation", "test":
        before, after = getattr(whole, name).points, getattr(data, name).points
        outside = abs(before[:, 0]) > 4
        assert after.shape == before.shape
        assert (abs(after[:, 0]) > 4).all()
        assert (after[outside] == before[outside]).all()
    inside = in_hole(gap_hole((-4, 4)), whole.test.points)
    assert (data.hole.points == whole.test.points[inside]).all()
    assert (data.hole.labels == whole.test.labels[inside]).all()
    assert whole.hole is None


def test_on_corners_either_input_gives_the_class_until_the_hole_is_filled():
    data = shape_data("corners")
    for sample in data.train, data.validation, data.test:
        assert ((sample.points > 0) == sample.labels[:, None]).all()
    by_x, by_y = ((data.hole.points > 0) == data.hole.labels[:, None]).mean(axis=0)
    assert by_x == 1
    assert by_y < 0.4


@pytest.mark.parametrize(
    ("gap", "message"),
    [
        ((4, -4), "smaller first"),
        ((0, 11), "from -10 to 10"),
        ((0, np.nan), "from -10 to 10"),
        ((1,), "two values"),
        ((0, 0.1), "0.5 to 18 wide, not 0.1"),
        ((-10, 10), "0.5 to 18 wide, not 20"),
        ((-9, 9), "no room"),
        ((-10, 0), "class B with no training points"),
    ],
)
def test_a_gap_that_cannot_be_used_says_why(gap, message):
    with pytest.raises(ValueError, match=message):
        shape_data("corners", gap=gap)


def test_scores_worked_by_hand():
    right_half = Network(np.float32([1, 0, 0, 1, -0.5]))
    sample = Sample(np.float32([[1, 0], [2, 0], [3, 0], [-1, 0]]), np.array([1, 1, 0, 0], bool))
    scores = score(right_half, sample)
    assert (scores.precision, scores.recall, scores.f1, scores.accuracy) == (2 / 3, 1, 0.8, 0.75)
    assert score(Network(np.float32([0, 0, 0, 0, -1])), sample).f1 == 0


@pytest.mark.parametrize(("unit", "offset"), [(1e-9, 0), (1, 1.7e9), (1e12, -3e12)])
def test_a_table_on_any_scale_trains_well_despite_a_wild_value(unit, offset):
    x, y = np.random.default_rng(0).normal(size=(2, 600))
    labels = y > abs(x) - 0.8
    x[:2] = 1e7
    data = table_data(x * unit + offset, y, labels)
    trainer = Trainer(data.train, [8], [1])
    trainer.advance(100)
    assert score(trainer.networks()[0][0], data.test).accuracy > 0.95
    assert len(data.train.labels) + len(data.validation.labels) + len(data.test.labels) == 600


def test_a_table_that_cannot_be_used_says_why():
    with pytest.raises(ValueError, match="only 2 rows"):
        table_data(range(20), range(20), [1, 1] + [0] * 18)
    with pytest.raises(ValueError, match="y column is 3 in every"):
        table_data(range(20), [3] * 20, [0, 1] * 10)
