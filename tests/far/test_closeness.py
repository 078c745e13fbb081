import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from precompute import rank_overlap
from precompute.far.learners.deeptype.learner import DeepTypeLearner
from precompute.far.learners.fit import fit_model
from precompute.far.search.soft_rank import isotonic_soft_rank
from precompute.formats.far_settings import Training
from pywasm.planted import plant
from tests.harness.problems import split

FALLING = torch.linspace(1, 0.01, 100)


def test_with_hard_ranks_algorithm_2_is_an_overlap():
    assert rank_overlap(FALLING, FALLING, softness=1e-4) == pytest.approx(5_525)
    assert rank_overlap(FALLING, FALLING.flip(0), softness=1e-4) == 0


def test_shrinking_every_weight_does_not_lower_the_overlap():
    overlap = rank_overlap(FALLING, FALLING).item()
    assert overlap > 0
    assert rank_overlap(FALLING, FALLING / 1000) == pytest.approx(overlap, rel=1e-4)


def test_every_old_feature_in_the_top_list_is_pushed_down():
    new = (FALLING**6).requires_grad_()
    rank_overlap(FALLING, new).backward()
    assert (new.grad[:15] > 0).all()


@given(st.integers(0, 10**6), st.integers(2, 300), st.sampled_from([1e-4, 1e-2, 0.1, 10]))
def test_scipy_and_torchsort_give_the_same_ranks_and_gradients(seed, size, strength):
    torchsort = pytest.importorskip("torchsort", reason="torchsort is not built")
    values, direction = torch.from_numpy(np.random.default_rng(seed).random((2, size)))
    values.requires_grad_()
    ours = isotonic_soft_rank(values, strength)
    theirs = torchsort.soft_rank(values[None], regularization_strength=strength)[0]
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(
        *(torch.autograd.grad(r @ direction, values) for r in (ours, theirs))
    )


def test_soft_ranks_need_no_compiler(monkeypatch):
    expected = rank_overlap(FALLING, FALLING**2).item()
    monkeypatch.setattr("precompute.far.search.soft_rank.torchsort", None)
    assert rank_overlap(FALLING, FALLING**2) == pytest.approx(expected)
    values = torch.tensor([0.3, 0.1, 0.32, 0.9], dtype=torch.float64, requires_grad=True)
    assert isotonic_soft_rank(values, 1e-3).tolist() == pytest.approx([2, 1, 3, 4])
    assert torch.autograd.gradcheck(lambda v: isotonic_soft_rank(v, 0.1), values)


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
@pytest.mark.parametrize("used", [3, 25, 26, 489])
def test_a_sparse_or_huge_vector_has_a_bounded_overlap_with_a_gradient(scale, used):
    old = torch.cat([torch.linspace(1, 0.1, used), torch.zeros(489 - used)])
    new = (old * scale).requires_grad_()
    overlap = rank_overlap(old, new)
    overlap.backward()
    assert 0 < overlap <= 5_525.001
    assert new.grad.isfinite().all() and new.grad[:25].sum() > 0


@given(st.integers(0, 10**6), st.integers(26, 600), st.floats(0.1, 20), st.floats(1e-4, 10))
def test_no_overlap_is_above_that_of_equal_lists(seed, size, skew, softness):
    new = torch.from_numpy(np.random.default_rng(seed).random(size)) ** skew
    assert 0 <= rank_overlap(new, new, softness=softness) <= 5_525.001


@pytest.mark.parametrize("softness", [0, -1, float("nan")])
def test_a_softness_of_zero_is_refused(softness):
    with pytest.raises(ValueError, match="softness must be above 0"):
        rank_overlap(FALLING, FALLING, softness=softness)


def test_the_printed_formula_attracts_and_ours_repel():
    sample = plant([0.5], 30, 10).sample(600, seed=1)
    problem = split(sample.points, sample.labels, 500, 100)[0]
    learner = DeepTypeLearner(Training(hidden=(16, 8)).lasting(240))
    # The reference prefers features that an unpushed fit has no reason to.
    reference = np.random.default_rng(0).permutation(40)[:10]

    def shared(*away_from, **push):
        top = fit_model(learner, problem, 0, away_from=away_from, **push).top(10)
        return np.isin(top, reference).sum()

    assert shared(reference, penalty="printed", weight=100) > shared() > 0
    assert shared(reference, penalty="hinge", weight=0.01) == 0
    assert shared(reference, penalty="hinge") == shared(reference) == 0
