import math

import numpy as np
import pytest
import torch
from torch import nn
from torch_deeptype import DeeptypeTrainer

from precompute.far.learners.deeptype.learner import DeepTypeLearner
from precompute.far.learners.deeptype.network import nearest
from precompute.far.learners.fit import PAPER_WEIGHT, NotFound, fit_model
from precompute.far.search.descent import Adam, descend
from precompute.formats.far_settings import Training
from tests.harness.peer_network import PeerNetwork
from tests.harness.problems import split

TRAINING = Training(hidden=(12, 7), supervised_steps=60, clustered_steps=50, batch=32, clusters=4)


def three_classes(columns=20):
    values = np.random.default_rng(0).standard_normal((200, columns))
    return split(values, values[:, -3:].argmax(1), 160, 40)[0]


def fitted(problem, steps=110, push=None, **training):
    learner = DeepTypeLearner(TRAINING.lasting(steps).model_copy(update=training))
    return fit_model(learner, problem, 1, **push or {})


def tensors(rows):
    return [torch.from_numpy(part) for part in rows]


def peer_with_weights_of(model):
    peer = PeerNetwork(len(model.first), (len(model.first_bias), len(model.second_bias)), 3)
    for name in "first", "second", "last":
        getattr(peer, name).weight.data = getattr(model, name).data.T.clone()
        getattr(peer, name).bias.data = getattr(model, f"{name}_bias").data.clone()
    return peer


def test_losses_and_gradients_agree_with_torch_deeptype_on_the_same_weights():
    ours = fitted(three_classes())
    model, peer = ours.model, peer_with_weights_of(ours.model)
    values, labels = tensors(ours.problem.train)
    centres = model.centres[nearest(model(values).hidden, model.centres)]
    primary, sparsity, cluster = DeeptypeTrainer(
        peer, None, nn.CrossEntropyLoss(), 4
    ).compute_losses(values, labels, do_cluster=True, centers=list(centres))
    theirs = primary, model.sparsity_weight * sparsity, TRAINING.cluster_weight * cluster
    assert list(ours.losses.values()) == pytest.approx([loss.item() for loss in theirs], rel=1e-4)
    torch.testing.assert_close(torch.tensor(ours.importance), peer.get_input_importance())
    ours.learner.loss(model, values, labels).backward()
    sum(theirs).backward()
    torch.testing.assert_close(model.first.grad, peer.first.weight.grad.T)
    torch.testing.assert_close(model.second.grad, peer.second.weight.grad.T)


def test_a_large_layer_trains_on_nearly_exact_gradients_and_is_measured_exactly():
    problem = three_classes(1_000)
    model = DeepTypeLearner(Training(hidden=(128, 8))).build(problem, 0)
    peer, (values, labels) = peer_with_weights_of(model), tensors(problem.train)
    nn.functional.cross_entropy(peer(values), labels).backward()
    model.losses(model(values), labels).primary.backward()
    exact = peer.first.weight.grad.T
    assert (model.first.grad - exact).norm() < 0.01 * exact.norm()
    torch.testing.assert_close(model.eval()(values).logits, peer(values))
    assert torch.get_float32_matmul_precision() == "highest"


def test_the_cluster_loss_tightens_the_clusters():
    def spread(weight):
        return fitted(three_classes(), 300, cluster_weight=weight).losses["cluster"] / weight

    assert spread(2) < 0.8 * spread(1e-6)


def test_a_fit_depends_on_its_seed_and_leaves_the_global_generator_alone():
    problem = three_classes(400)
    one = fitted(problem)
    torch.rand(1)
    before = torch.random.get_rng_state()
    assert torch.equal(one.model.first, fitted(problem).model.first)
    assert torch.equal(torch.random.get_rng_state(), before)


def test_a_wide_table_is_pruned_and_the_features_that_decide_the_class_survive():
    problem = three_classes(3_000)
    control = fitted(problem, 300, batch=256)
    assert np.count_nonzero(control.importance) == 256
    assert set(control.top(3)) == {2_997, 2_998, 2_999}
    pruned = np.where(control.importance > 0, problem.validation.values, 9).astype(np.float32)
    assert np.array_equal(*map(control.probabilities, [pruned, problem.validation.values]))
    far = fitted(problem, 300, {"away_from": [control.top(2)]}, batch=256)
    assert far.top(1) == control.top(3)[2]
    assert not far.importance[control.top(2)].any()


def test_the_papers_protocol_is_not_pruned_and_shares_its_one_weight_between_references():
    problem, paper = three_classes(400), {"penalty": "hinge", "weight": PAPER_WEIGHT}
    first = fitted(problem, push={"away_from": [[399, 0]], **paper})
    second = fitted(problem, push={"away_from": [[399, 0], [1, 2]], **paper})
    assert (first.push_weights, second.push_weights) == ([0.01], [0.005, 0.005])
    assert first.importance.all() and second.importance.all()
    assert fitted(problem, prune=False).importance.all()


def test_a_collapsed_fit_is_retried_with_less_sparsity_and_at_last_reported():
    assert fitted(three_classes(), 200, sparsity_weight=0.1).attempts > 1
    with pytest.raises(NotFound, match="in each of 3 attempts, it collapsed"):
        fitted(three_classes(), sparsity_weight=100)


def test_guessing_is_no_collapse_when_no_signal_is_left():
    far = fitted(three_classes(), push={"away_from": [[17, 18, 19]]}, sparsity_weight=100)
    assert far.attempts == 1


def test_our_adam_is_pytorchs_even_for_transposed_gradients_and_unused_parameters():
    ours, theirs = (nn.ModuleList([nn.Linear(3, 2), nn.Linear(1, 1)]) for _ in range(2))
    theirs.load_state_dict(ours.state_dict())
    values, optimisers = torch.randn(2, 3), (Adam(ours), torch.optim.Adam(theirs.parameters(), 0.1))

    def loss(model):
        return (model[0].weight.T * values.T.contiguous()).sum().sin() + model[0].bias.sum()

    for _ in range(5):
        optimisers[0].step(loss(ours), 0.1)
        optimisers[1].zero_grad()
        loss(theirs).backward()
        optimisers[1].step()
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict())


@pytest.mark.parametrize("scores, kept", [([3, 1, 2], 1), ([math.nan, 5, math.inf], 1)])
def test_the_best_checkpoint_is_kept(scores, kept):
    model, seen = nn.Linear(1, 1), []

    def score(done, _optimiser):
        seen.append(model.weight.item())
        return scores[done - 1]

    assert descend(
        model, lambda *_: model.weight.sum(), score, steps=3, learning_rate=1, settle_from=2
    )
    assert model.weight.item() == seen[kept] != seen[-1]
