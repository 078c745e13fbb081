import math

import pytest
import torch
from torch import nn
from torch_deeptype import DeeptypeTrainer

from precompute.far.deeptype import Rows, Trainer, nearest
from precompute.far.descent import descend
from precompute.formats.far_settings import Training
from tests.harness.peer_network import PeerNetwork

TRAINING = Training(hidden=(12, 7), supervised_steps=60, clustered_steps=50, batch=32, clusters=4)


def trainer(training=TRAINING, features=20):
    values = torch.randn(200, features, generator=torch.Generator().manual_seed(0))
    labels = values[:, :3].argmax(1)
    return Trainer(
        Rows(values[:160], labels[:160]), Rows(values[160:], labels[160:]), 3, training, 1
    )


def peer_with_weights_of(model):
    peer = PeerNetwork(len(model.first), (len(model.first_bias), len(model.second_bias)), 3)
    for name in "first", "second", "last":
        getattr(peer, name).weight.data = getattr(model, name).data.T.clone()
        getattr(peer, name).bias.data = getattr(model, f"{name}_bias").data.clone()
    return peer


def test_losses_and_gradients_agree_with_torch_deeptype_on_the_same_weights():
    ours = trainer()
    assert ours.run()
    peer = peer_with_weights_of(ours.model)
    outputs = ours.model(ours.train.values)
    centres = ours.centres[nearest(outputs.hidden, ours.centres)]
    losses = ours.losses(outputs, ours.train.labels, centres)
    primary, sparsity, cluster = DeeptypeTrainer(
        peer, None, nn.CrossEntropyLoss(), 4
    ).compute_losses(*ours.train, do_cluster=True, centers=list(centres))
    theirs = primary, TRAINING.sparsity_weight * sparsity, TRAINING.cluster_weight * cluster
    torch.testing.assert_close(tuple(losses), theirs)
    torch.testing.assert_close(outputs.importance, peer.get_input_importance())
    sum(losses).backward()
    sum(theirs).backward()
    torch.testing.assert_close(ours.model.first.grad, peer.first.weight.grad.T)
    torch.testing.assert_close(ours.model.second.grad, peer.second.weight.grad.T)


def test_a_large_layer_trains_on_nearly_exact_gradients_and_is_measured_exactly():
    ours = trainer(Training(hidden=(128, 8)), features=1_000)
    peer = peer_with_weights_of(ours.model)
    nn.functional.cross_entropy(peer(ours.train.values), ours.train.labels).backward()
    ours.losses(ours.model(ours.train.values), ours.train.labels, None).primary.backward()
    exact = peer.first.weight.grad.T
    assert (ours.model.first.grad - exact).norm() < 0.01 * exact.norm()
    torch.testing.assert_close(ours.model.eval()(ours.train.values).logits, peer(ours.train.values))
    assert torch.get_float32_matmul_precision() == "highest"


def test_the_features_that_decide_the_class_are_the_most_important():
    ours = trainer(TRAINING.lasting(300))
    ours.run()
    assert set(ours.model(ours.train.values).importance.topk(3).indices.tolist()) == {0, 1, 2}


def test_the_cluster_loss_tightens_the_clusters():
    def spread(weight):
        ours = trainer(TRAINING.lasting(300).model_copy(update={"cluster_weight": weight}))
        ours.run()
        with torch.no_grad():
            hidden = ours.model(ours.train.values).hidden
            return torch.cdist(hidden, ours.recluster()).min(1).values.mean()

    assert spread(2) < 0.8 * spread(0)


def test_a_fit_depends_on_its_seed_and_leaves_the_global_generator_alone():
    before = torch.random.get_rng_state()
    one, other = trainer(), trainer()
    assert one.run() and other.run()
    assert torch.equal(one.model.first, other.model.first)
    assert torch.equal(torch.random.get_rng_state(), before)


@pytest.mark.parametrize("scores, kept", [([3, 1, 2], 1), ([math.nan, 5, math.inf], 1)])
def test_the_best_checkpoint_is_kept(scores, kept):
    model, seen = nn.Linear(1, 1), []

    def score(done):
        seen.append(model.weight.item())
        return scores[done - 1]

    assert descend(
        model, lambda *_: model.weight.sum(), score, steps=3, learning_rate=1, settle_from=2
    )
    assert model.weight.item() == seen[kept] != seen[-1]
