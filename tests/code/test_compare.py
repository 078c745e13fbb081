import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pywasm.compare import chance_of_beating, compare

SCORES = st.dictionaries(st.integers(0, 20), st.sampled_from([0, 0.5, 0.9, 0.99, 1]), min_size=1)


@pytest.fixture(scope="module")
def cells(grid):
    """Each boundary's stored scores, with a row a seed and a column a width."""
    return [
        fits.pivot(index="seed", columns="neurons", values="f1").to_numpy()
        for _, fits in grid.groupby("boundary")
    ]


def test_a_comparison_worked_by_hand():
    result = compare({1: 0.9, 2: 1.0}, {1: 0.9, 3: 0.7, 4: 0.95}, ("tanh", "ReLU"), good=0.95)
    assert result.chance.estimate == pytest.approx((0.5 + 1 + 0 + 3) / 6)
    assert result.sentence == (
        "Test F1 (mean ± standard deviation) was 0.950 ± 0.071 for tanh over 2 seeds, and "
        "0.850 ± 0.132 for ReLU over 3 seeds. The shares of fits that reached 0.95 were 50% and "
        "33%. With ties counted as half, a fit of tanh beat a fit of ReLU 75% of the time "
        "(95% interval 20% to 97%). These seeds cannot tell tanh from ReLU."
    )


@given(SCORES, SCORES)
def test_the_written_interval_agrees_with_the_verdict(a, b):
    result = compare(a, b)
    low, high = (float(end[:-1]) for end in result.interval.split(" to "))
    assert (low < 50 < high) == (result.winner is None)


@given(SCORES, SCORES)
def test_swapping_the_methods_mirrors_the_answer(a, b):
    one, other = chance_of_beating(a, b), chance_of_beating(b, a)
    assert 0 <= one.low <= one.estimate <= one.high <= 1
    assert (one.low, one.high) == pytest.approx((1 - other.high, 1 - other.low))


@given(SCORES)
def test_identical_fits_are_a_draw_but_not_a_certain_one(scores):
    chance = chance_of_beating(scores, scores)
    assert chance.low < chance.estimate == 0.5 < chance.high


@pytest.mark.parametrize(("seeds", "winner"), [(1, None), (3, None), (5, "b")])
def test_a_clean_sweep_needs_a_few_seeds(seeds, winner):
    low, high = ({seed: base + seed / 100 for seed in range(seeds)} for base in (0.5, 0.9))
    assert compare(low, high).winner == winner


@pytest.mark.parametrize(("scores", "message"), [({}, "at least one"), ({7: np.nan}, "Seed 7")])
def test_missing_scores_are_refused(scores, message):
    with pytest.raises(ValueError, match=message):
        compare({1: 0.9}, scores)


@pytest.mark.parametrize("places", [9, 2])  # two decimal places make most pairs tie
@pytest.mark.parametrize("sizes", [(3, 3), (4, 4), (5, 5), (10, 10), (20, 20), (5, 40), (80, 80)])
def test_a_version_is_seldom_called_different_from_itself(cells, sizes, places):
    random, alarms = np.random.default_rng(0), []
    for scores in (column for table in cells for column in table.round(places).T):
        for _ in range(40):
            drawn = list(enumerate(random.choice(scores, sum(sizes), replace=False)))
            chance = chance_of_beating(dict(drawn[: sizes[0]]), dict(drawn[sizes[0] :]))
            alarms.append(chance.winner is not None)
    print(f"{sizes}: {np.mean(alarms):.1%} of {len(alarms)}")
    assert np.mean(alarms) <= 0.06


@pytest.mark.parametrize("seeds", [5, 20, 80])
@pytest.mark.parametrize("shared", [1, 0.5, 0])
def test_the_interval_covers_the_truth_however_many_seeds_are_shared(cells, seeds, shared):
    random, covered = np.random.default_rng(0), []
    for a, b in (table.T[[width, width + 1]] for table in cells for width in range(10)):
        truth = np.mean(1 + np.sign(a[:, None] - b)) / 2
        for _ in range(20):
            drawn = list(enumerate(random.integers(len(a), size=2 * seeds - int(shared * seeds))))
            chance = chance_of_beating(
                {seed: a[row] for seed, row in drawn[:seeds]},
                {seed: b[row] for seed, row in drawn[-seeds:]},
            )
            covered.append(chance.low <= truth <= chance.high)
    assert np.mean(covered) >= 0.94
