from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from precompute.far.dataset import make_dataset
from precompute.far.learners.choice import make_learner
from precompute.far.study.fitting import Fitter, Place
from precompute.far.study.folds import Splitter, look_like_counts
from precompute.far.study.plan import make_plan
from precompute.formats.far_settings import FarSettings


def dataset(values, labels, groups=None):
    rows, features = values.shape
    return make_dataset(
        "t.csv",
        "y",
        values.astype(np.float32),
        [f"G{at}" for at in range(features)],
        [f"S{at}" for at in range(rows)],
        list(map(str, labels)),
        groups=None if groups is None else list(map(str, groups)),
    )


def plan_for(data, settings):
    return make_plan(data, settings, make_learner(training=settings.training))


def noise(rows, features=12):
    return np.random.default_rng(0).standard_normal((rows, features))


@given(st.lists(st.integers(5, 60), min_size=2, max_size=5), st.integers(1, 3), st.integers(0, 99))
def test_folds_cover_every_row_once_and_never_part_a_group(sizes, rows_each, seed):
    labels = np.repeat(np.repeat(np.arange(len(sizes)), sizes), rows_each)
    groups = np.arange(len(labels)) // rows_each
    data = dataset(noise(len(labels)), labels, groups)
    folds = Splitter(data, seed).folds(5)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(len(labels)))
    for fold in folds:
        parts = [set(groups[rows]) for rows in (fold.train, fold.validation, fold.test)]
        assert all(parts) and sum(map(len, parts)) == sum(sizes)
        assert len(set(labels[fold.train])) == len(sizes)
        assert (abs(np.bincount(labels[fold.test]) / rows_each - np.array(sizes) / 5) <= 1).all()


def test_the_split_is_the_papers():
    fold = Splitter(dataset(noise(1000), np.arange(1000) % 4), 0).folds(5)[0]
    assert (len(fold.train), len(fold.validation), len(fold.test)) == (720, 80, 200)


def test_each_repeat_deals_the_rows_anew():
    folds = Splitter(dataset(noise(100), np.arange(100) % 2), 0).folds(5, repeats=3)
    assert len({tuple(fold.test) for fold in folds}) == 15
    assert (np.bincount(np.concatenate([fold.test for fold in folds])) == 3).all()


def test_copies_of_a_row_are_never_parted():
    data = dataset(np.tile(noise(30), (2, 1)), np.arange(60) % 2)
    assert "30 repeated rows" in data.notes[0]
    for fold in Splitter(data, 0).folds(5, repeats=2):
        assert set(fold.test % 30).isdisjoint(fold.train % 30)


def test_nothing_about_a_fit_depends_on_its_test_rows(quick):
    counts = np.random.default_rng(0).poisson(np.exp(3 + noise(80, 20))).astype(float)
    counts[::7, 3] = np.nan
    data = dataset(counts, counts[:, 0] > 20)
    settings = FarSettings(**quick, keep=15, top=3)
    plan = plan_for(data, settings)
    fold = plan.folds[0]
    altered = data.values.copy()
    altered[fold.test] = altered[fold.test][:, ::-1] * np.arange(20) * 50
    other = plan_for(replace(data, values=altered), settings).folds[0]
    assert fold.depths is not None and len(fold.usable) == 15
    one, two = (Fitter(plan.design, each).fit(Place("control")) for each in (fold, other))
    assert np.array_equal(one.importance, two.importance)
    assert not np.array_equal(one.patient_map[0], two.patient_map[0])


def test_counts_lose_their_depth_and_no_gene_gains_anothers_signal():
    random, labels = np.random.default_rng(0), np.arange(200) % 2
    depth = np.exp(random.standard_normal(200))
    means = np.full((200, 50), 500.0)
    means[labels == 1, 0] *= 100  # most of those samples' reads
    plan = plan_for(dataset(random.poisson(means * depth[:, None]), labels), FarSettings())
    assert "look like raw counts" in plan.notes[0]
    scaled = plan.folds[0].scaled()
    assert abs(np.corrcoef(scaled.T, np.log(depth))[-1, 1:-1]).mean() < 0.1
    with_class = abs(np.corrcoef(scaled.T, labels)[-1, :-1])
    assert with_class[0] > 0.95 and with_class[1:].max() < 0.3


def test_only_counts_look_like_counts():
    skewed = np.exp(3 * noise(20, 2_000))
    assert look_like_counts(skewed) and look_like_counts(skewed[:, :30].round())
    for values in noise(20, 2_000), np.log1p(skewed), skewed[:, :30], (noise(20) > 0) * 2.0:
        assert not look_like_counts(values)


@pytest.mark.parametrize("features, top", [(489, 25), (30, 5), (4, 1)])
def test_top_shrinks_to_fit(features, top):
    assert (
        plan_for(dataset(noise(60, features), np.arange(60) % 2), FarSettings()).design.top == top
    )


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"top": 7}, "--top 7 is too large: t.csv has 12 usable features.*at most 6"),
        ({"folds": 20}, "10 independent samples or groups, too few for 20 folds"),
        ({"ban": ["G111"]}, 'no feature "G111"; did you mean "G11"'),
        ({"ban": ["G*"]}, "--ban leaves fewer"),
        ({"counts": True}, "negative values"),
        ({"size": 13}, "--size 13 is too large"),
        ({"signature": ["G1,G2"], "size": 3}, "--signature names 2 features, but --size is 3"),
        ({"signature": ["G1,G111"]}, 'no feature "G111"; did you mean "G11"'),
    ],
)
def test_settings_that_the_data_cannot_bear_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        plan_for(dataset(noise(20), np.arange(20) % 2), FarSettings(**settings))
