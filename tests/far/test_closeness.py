import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from precompute import rank_overlap
from precompute.far.closeness import PrintedFormula, RankHinge, Reliance
from precompute.far.deeptype import Repulsion, Rows, Trainer
from precompute.far.soft_rank import isotonic_soft_rank
from precompute.formats.far_settings import Training
from pywasm.planted import plant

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
    monkeypatch.setattr("precompute.far.soft_rank.torchsort", None)
    assert rank_overlap(FALLING, FALLING**2) == pytest.approx(expected)
    values = torch.tensor([0.3, 0.1, 0.32, 0.9], dtype=torch.float64, requires_grad=True)
    assert isotonic_soft_rank(values, 1e-3).tolist() == pytest.approx([2, 1, 3, 4])
    assert torch.autograd.gradcheck(lambda v: isotonic_soft_rank(v, 0.1), values)


def test_the_printed_formula_attracts_and_ours_repel():
    sample = plant([0.5], 30, 10).sample(600, seed=1)
    values, labels = torch.from_numpy(sample.points), torch.from_numpy(sample.labels).long()
    rows = Rows(values[:500], labels[:500]), Rows(values[500:], labels[500:])
    # The reference prefers features that an unpushed fit has no reason to.
    reference = torch.rand(1, 40, generator=torch.Generator().manual_seed(0))

    def shared(closeness, weight):
        repulsion = closeness and Repulsion(closeness(reference, 10), weight)
        trainer = Trainer(*rows, 2, Training(hidden=(16, 8)).lasting(240), 0, repulsion)
        assert trainer.run()
        top = trainer.model(values).importance.topk(10).indices
        return torch.isin(top, reference.topk(10).indices).sum()

    unpushed = shared(None, None)
    assert shared(PrintedFormula, 100) > unpushed > 0
    assert shared(RankHinge, 0.01) == shared(RankHinge, None) == shared(Reliance, None) == 0
