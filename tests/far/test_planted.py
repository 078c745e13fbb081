"""Whole studies on data whose truth is known."""

from collections import Counter

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import adjusted_rand_score
from sklearn.tree import DecisionTreeClassifier
from torch import nn

from precompute import find_far_models
from pywasm import Trainer
from pywasm.planted import NOISE, plant, planted_data


def study(truth, rows, seed, settings, **changes):
    sample = truth.sample(rows, seed)
    return find_far_models(sample.points, sample.labels, jobs=1, **settings | changes)


def own_module(columns, classes):
    return nn.Sequential(nn.Linear(columns, 8), nn.Tanh(), nn.Linear(8, classes))


@pytest.fixture(
    params=[
        "deeptype",
        "linear",
        pytest.param(RandomForestClassifier(25, min_samples_leaf=5), id="small-forest"),
        pytest.param("forest", marks=pytest.mark.slow),
        own_module,
    ]
)
def each_model(request, quick):
    return quick | {"model": request.param, "controls": 1}


@pytest.fixture(scope="module")
def redundant(quick):
    truth = plant([0.25], 24, 12, seed=11)
    return truth, study(truth, 4_000, 11, quick, controls=1, top=6, chain=9, random_sets=10)


def test_the_closed_form_is_what_the_best_rule_gets():
    truth = plant([2.0], 8, 3)
    sample = truth.sample(100_000, seed=0)
    banned = np.flatnonzero(truth.group == 0)[:5].tolist()
    guesses = np.delete(sample.points * (truth.group == 0), banned, 1).sum(1) > 0
    by_hand = 1 - np.arccos(np.sqrt(1 - 2 / (2 + 8 - 5))) / np.pi
    assert truth.best_accuracy(banned) == pytest.approx(by_hand)
    assert (guesses == sample.labels).mean() == pytest.approx(by_hand, abs=0.005)


def test_the_labs_trainer_takes_planted_data_with_bans():
    truth = plant([0.1], 1, 5)
    for banned in [], np.flatnonzero(truth.group == 0).tolist():
        data = planted_data([0.1], 1, 5, banned=banned)
        trainer = Trainer(data.train, [4], [1])
        trainer.advance(100)
        right = trainer.networks()[0][0].predict(data.test.points) == data.test.labels
        assert right.mean() == pytest.approx(truth.best_accuracy(banned), abs=0.03)


def test_the_curve_follows_the_closed_form_to_its_cliff_and_stops(redundant):
    truth, result = redundant
    assert [point.old_count for point in result.curve] == [0, 6, 12, 18, 24, 30]
    stand_ins = np.flatnonzero(truth.group == 0).tolist()
    for point in result.curve:
        best = truth.best_accuracy(stand_ins[: 6 * point.step])
        assert point.score.estimate == pytest.approx(best, abs=0.025)
    assert [point.verdict for point in result.curve[1::3]] == ["equivalent", "worse"]
    assert result.ran_out and not result.failures
    assert result.outcome == "yes" and result.rivals[0] == "far-1"
    assert result.answer[0].startswith("Yes") and "stopped after 5 far models" in str(result)


def test_the_audits_say_what_a_far_model_did(redundant):
    truth, result = redundant
    control, far, twin = map(result.model, ["control-1", "far-1", "banned-1"])
    assert far.old == twin.old == sorted({at for fit in control.folds for at in fit.top})
    assert (far.role, far.penalty, twin.role, twin.penalty) == ("far", "reliance", "twin", None)
    assert far.let_go and far.shuffle_cost.estimate == 0
    assert not control.let_go and control.shuffle_cost.low > 0
    always_old = set(control.folds[0].top) & set(control.folds[1].top)
    assert always_old <= set(far.without) and all(far.rank[at] is None for at in far.without)
    assert {overlap.k: overlap.shared for overlap in far.overlaps}[6] == 0
    assert far.against_ban.low < 0.01 and far.against_ban.high > -0.01
    assert far.top_alone >= np.median(result.baselines.random_sets)
    assert [pair.old for pair in far.stand_ins] == far.old
    for pair in far.stand_ins:
        assert truth.group[pair.new] == 0 and pair.correlation == pytest.approx(0.8, abs=0.05)
        assert pair.within_classes == pytest.approx(0.59, abs=0.05)  # (1 − 2/π) / (1.25 − 2/π)


def test_the_summaries_can_be_worked_out_from_the_patients(redundant):
    _, result = redundant
    labels, (one, two) = np.array(result.labels), result.models[:2]
    right = np.array(two.predicted) == labels
    assert two.accuracy.estimate == pytest.approx(right.mean())
    assert two.gap.estimate == pytest.approx(two.accuracy.estimate - one.accuracy.estimate)
    assert np.trace(two.confusion) == right.sum()
    assert two.recall == pytest.approx([right[labels == number].mean() for number in (0, 1)])
    assert two.folds[1].test_accuracy == pytest.approx(
        right[np.array(result.test_fold) == 1].mean()
    )
    assert result.disagreement[0][1] == (np.array(one.predicted) != two.predicted).sum()
    agreement = adjusted_rand_score(one.patient_map.cluster, two.patient_map.cluster)
    assert result.cluster_agreement[0][1] == pytest.approx(agreement, abs=1e-3)
    assert np.corrcoef(one.patient_map.x, two.patient_map.x)[0, 1] > 0.9


def test_each_model_finds_the_next_redundant_group(each_model):
    truth = plant([0.01, 0.15, 1.5], 3, 21, 21)
    result = study(truth, 3_000, 21, each_model, far=0, chain=3, top=3)
    groups = [set(truth.group[model.top].tolist()) for model in result.models]
    assert groups[:3] == [{0}, {1}, {2}] and groups[3] <= {NOISE}


def test_it_says_yes_where_the_signal_has_substitutes(each_model):
    truth = plant([0.02], 12, 8, 25)
    result = study(truth, 2_000, 25, each_model, top=3)
    assert result.outcome == "yes" and result.rivals == ["far-1"]
    assert set(truth.group[result.model("far-1").top]) == {0}
    assert {row.answer for row in result.feature_rows} <= {"spare", "replaceable"}
    assert bool(result.by_role("twin")) == result.learner.pushed


def test_nothing_is_equivalent_where_the_signal_has_no_substitute(each_model):
    truth = plant([0.1], 1, 19, 31)
    needed, spare = (f"x{np.argmax(truth.group == group)}" for group in (0, NOISE))
    result = study(truth, 400, 31, each_model, ban=[needed, spare.upper()])
    assert {model.verdict for model in result.models if model.kind != "control"} == {"worse"}
    assert result.outcome == "worse" and result.answers[result.features.index(needed)] == "needed"
    assert result.top_features("control-1")[0] == needed
    assert "does not prove" in str(result) and "Yes" not in str(result)


def test_nothing_is_equivalent_on_shuffled_labels(each_model):
    sample = plant([0.1], 6, 14).sample(3_000, seed=41)
    result = find_far_models(sample.points, np.roll(sample.labels, 1), jobs=1, **each_model)
    assert not result.has_signal and not result.failures
    assert {model.verdict for model in result.models} == {"inconclusive"}
    assert result.outcome == "no signal" and set(result.answers) == {"no signal"}
    assert "not clearly better than guessing" in str(result)


def test_a_window_lets_the_chain_return_to_old_features(quick):
    result = study(plant([0.2], 12, 4), 300, 51, quick, controls=1, top=4, chain=5, window=1)
    assert result.model("far-5").references == ["control-1", "far-4"]
    assert not result.ran_out


def test_the_hinge_moves_the_ranks_but_not_the_reliance(quick):
    result = study(plant([0.1], 1, 29), 600, 61, quick, method="hinge", top=1)
    far = result.model("far-1")
    for own, *controls in zip(
        far.folds, *(m.folds for m in result.by_role("control")), strict=True
    ):
        assert set(own.top).isdisjoint(at for fit in controls for at in fit.top)
    assert far.shuffle_cost.low > 0 and not far.let_go
    assert "Yes" not in str(result)


def test_a_collapsed_fit_is_retried_with_less_sparsity(quick):
    training = quick["training"] | {"sparsity_weight": 0.4}
    result = study(plant([1.0], 10, 5), 2_400, 71, quick, controls=1, far=0, training=training)
    assert min(fold.attempts for fold in result.models[0].folds) > 1
    assert result.controls_score.estimate > 0.75


def test_a_fit_that_keeps_collapsing_is_a_failure_and_not_a_finding(quick, monkeypatch):
    monkeypatch.setattr("precompute.far.learners.fit.collapsed", lambda _, old: len(old) > 0)
    result = study(plant([0.2], 12, 4), 300, 81, quick, far=2)
    assert [failure.name for failure in result.failures] == ["far-1"]
    assert {model.kind for model in result.models} == {"control"} and not result.ran_out
    assert result.outcome == "untried" and "says nothing about the data" in str(result)


def test_statements_about_features_count_every_split(quick):
    result = study(plant([0.5], 12, 8), 300, 91, quick, model="linear", top=4, repeats=3)
    control = result.model("control-1")
    times = Counter(feature for fit in control.folds for feature in fit.top)
    assert len(control.folds) == 6 and len(times) > 4
    assert [times[feature] for feature in control.top] == sorted(times.values())[:-5:-1]
    assert [row.selected for row in result.feature_rows] == [times[at] / 6 for at in control.top]
    assert f"6 top-4 lists hold {len(times)} features" in str(result)
    assert 0.3 < control.top_share < 1
    far = result.model("far-1")
    assert len({one.gap for one in far.by_repeat}) > 1
    assert np.mean([one.gap for one in far.by_repeat]) == pytest.approx(far.gap.estimate)


def test_the_conclusion_says_when_the_controls_are_behind_the_linear_baseline(quick):
    truth, stump = plant([3.0], 12, 4), DecisionTreeClassifier(max_depth=1)
    weak, linear = (study(truth, 600, 92, quick, model=model) for model in (stump, "linear"))
    assert weak.baselines.controls_behind and "behind this linear baseline" in str(weak)
    assert not linear.baselines.controls_behind and "behind" not in str(linear)
