import numpy as np
import pytest
from scipy.stats import bootstrap

from precompute.far.verdicts import given_up, interval, verdict
from precompute.formats.far import Interval

SCORES = np.random.default_rng(0).choice([-1, -0.3, 0, 0, 0, 0.5, 1], 400)


def test_the_interval_is_the_ordinary_percentile_bootstrap():
    theirs = bootstrap([SCORES], np.mean, method="percentile", rng=0).confidence_interval
    ours = interval(SCORES, np.arange(400))
    assert ours.estimate == pytest.approx(SCORES.mean())
    assert (ours.low, ours.high) == pytest.approx(theirs, abs=0.003)


def test_more_rows_from_the_same_patients_do_not_narrow_it():
    once = interval(SCORES, np.arange(400))
    thrice = interval(np.tile(SCORES, 3), np.tile(np.arange(400), 3))
    assert thrice.high - thrice.low == pytest.approx(once.high - once.low, rel=0.05)


@pytest.mark.parametrize(
    "low, high, class_given_up, has_signal, expected",
    [
        (-0.029, 0.01, False, True, "equivalent"),
        (0.04, 0.08, False, True, "equivalent"),
        (-0.031, 0.01, False, True, "inconclusive"),
        (-0.08, -0.029, False, True, "inconclusive"),
        (-0.08, -0.031, False, True, "worse"),
        (-0.01, 0.01, True, True, "inconclusive"),
        (-0.01, 0.01, False, False, "inconclusive"),
    ],
)
def test_verdicts(low, high, class_given_up, has_signal, expected):
    gap = Interval(estimate=(low + high) / 2, low=low, high=high)
    assert verdict(gap, 0.03, class_given_up, has_signal) == expected


def test_a_class_is_given_up_only_if_the_controls_had_it():
    assert given_up(np.array([0.9, 0.2, 0.5, 0]), np.array([0.9, 0.6, 0.7, 0.05])) == [1]
