import pytest
import torch
from torch import nn

from precompute import NotFound, next_model, rank_overlap

# Four copies of one signal, so that any weights which sum to 1 fit it.
SIGNAL = torch.linspace(-1, 1, 50)[:, None]


def linear(*weights):
    model = nn.Linear(4, 1, bias=False)
    model.weight.data = torch.tensor([weights], dtype=torch.float32)
    return model


def start():
    return linear(0.4, 0.3, 0.2, 0.1)


def loss(model):
    return nn.functional.mse_loss(model(SIGNAL.expand(-1, 4)), SIGNAL)


def distance(old, new):
    return (old.weight - new.weight).norm()


def test_one_step_under_a_fixed_weight_has_algorithm_1s_gradient():
    references, model, by_hand = [linear(1, 0, 0, 0), linear(0, 2, 0, 0)], start(), start()
    gradients = []
    model.weight.register_hook(gradients.append)
    next_model(model, references, loss, distance, weight=0.7, steps=1)
    penalty = sum(1 / (1 + distance(old, by_hand)) for old in references) / 2
    torch.testing.assert_close(
        gradients[0], torch.autograd.grad(loss(by_hand) + 0.7 * penalty, by_hand.weight)[0]
    )


def test_the_weights_set_themselves_to_reach_the_target_from_every_reference():
    models = [linear(1, 0, 0, 0)]
    for _ in range(3):
        models.append(next_model(start(), models, loss, distance, target=1.5, steps=300))
        assert all(distance(old, models[-1]) >= 1.5 for old in models[:-1])
        assert loss(models[-1]) < 1e-3
    assert torch.equal(models[0].weight, linear(1, 0, 0, 0).weight)
    assert models[0].weight.grad is None and models[0].weight.requires_grad


def test_a_judge_with_no_gradient_can_drive_the_search():
    def same_favourite(old, new):
        return old.weight.abs().argmax().item() == new.weight.abs().argmax().item()

    def overlap(old, new):
        return rank_overlap(old.weight[0].abs(), new.weight[0].abs(), top=1)

    old = linear(1, 0, 0, 0)
    new = next_model(start(), [old], loss, overlap=overlap, judge=same_favourite, target=0)
    assert not same_favourite(old, new) and loss(new) < 1e-3


def test_a_window_keeps_only_the_latest_references():
    references, asked = [linear(1, 0, 0, 0), linear(0, 1, 0, 0), linear(0, 0, 1, 0)], set()

    def noting(old, new):
        asked.add(references.index(old))
        return distance(old, new)

    next_model(start(), references, loss, noting, weight=1, window=2, steps=2)
    assert asked == {1, 2}


def test_with_no_references_it_is_ordinary_training():
    model = next_model(linear(0, 0, 0, 0), [], loss, distance, target=1, validation_loss=loss)
    assert loss(model) < 1e-6


def test_a_target_out_of_reach_is_an_error_and_not_a_model():
    with pytest.raises(NotFound, match="target of 1000"):
        next_model(start(), [linear(1, 0, 0, 0)], loss, distance, target=1000, steps=30)


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"weight": 1}, "distance or an overlap"),
        ({"distance": distance}, "fixed weight, or a target"),
        ({"distance": distance, "weight": 1, "window": 0}, "at least 1"),
        ({"distance": lambda *pair: distance(*pair).detach(), "weight": 1}, "no gradient"),
        ({"distance": lambda *_: 1.0, "weight": 1}, "no gradient"),
    ],
)
def test_mistaken_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        next_model(start(), [linear(1, 0, 0, 0)], loss, **arguments)
