import subprocess
import sys

import numpy as np
import pytest
import torch
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC
from torch import nn

from precompute.far.learners.choice import make_learner
from precompute.far.learners.fit import NotFound, fit_model
from precompute.far.learners.forward import ForwardSelection, _ridges
from precompute.far.learners.linear import STRENGTHS, _path
from precompute.far.learners.permutation import permutation_importance
from precompute.far.learners.protocol import likely_seconds, traits
from precompute.formats.far_settings import Training
from tests.harness.problems import gene_table, split

GOOD, FAIR, COLOUR = 7, 3, 12


@pytest.fixture(scope="module")
def planted():
    """Two numbers and a colour each tell the class, among ten features of noise."""
    random = np.random.default_rng(0)
    labels = random.integers(3, size=700)
    values = random.standard_normal((700, 12))
    values[:, GOOD] += 5 * labels
    values[:, FAIR] += 1.5 * labels
    colours = np.where(random.random(700) < 0.9, labels, random.integers(3, size=700))
    values = np.hstack([values, np.eye(3)[colours]])
    return split(values, labels, 300, 100, np.minimum(np.arange(15), COLOUR))


class Centroids:
    def fit(self, problem, seed):
        values, labels = problem.train
        return np.array([values[labels == one].mean(0) for one in range(problem.classes)])

    def predict(self, model, values):
        return values @ model.T - (model**2).sum(1) / 2

    def importance(self, model, problem):
        return model.std(0)


class Gated(Centroids):
    """A differentiable learner that borrows nothing from `TorchLearner`."""

    steps = 150

    def build(self, problem, seed):
        return nn.Linear(problem.columns, problem.classes)

    def loss(self, model, values, labels):
        return nn.functional.cross_entropy(model(values), labels)

    def fit(self, problem, seed):
        model = self.build(problem, seed)
        centroids = torch.from_numpy(super().fit(problem, seed))
        model.weight.data, model.bias.data = centroids, -(centroids**2).sum(1) / 2
        return model

    def predict(self, model, values):
        return model(torch.from_numpy(values))

    def importance(self, model, problem):
        return model.weight.norm(dim=0)


def network(columns, classes):
    return nn.Sequential(nn.Linear(columns, 8), nn.ReLU(), nn.Dropout(0.1), nn.Linear(8, classes))


MODELS = {
    "deeptype": "deeptype",
    "linear": "linear",
    "forest": "forest",
    "coefficients": LogisticRegression(),
    "no probabilities": LinearSVC(),
    "no importances": GaussianNB(),
    "selecting": make_pipeline(StandardScaler(), SelectKBest(k=8), LogisticRegression()),
    "mixing": make_pipeline(PCA(), LogisticRegression()),
    "own": Centroids(),
    "own differentiable": Gated(),
    "module": network,
}


@pytest.mark.parametrize("name", MODELS)
def test_a_learner_names_the_signal_and_its_far_model_cannot_read_it(planted, name):
    problem, test = planted
    learner = make_learner(MODELS[name], training=Training(hidden=(16, 8)))
    control = fit_model(learner, problem, 0)
    assert set(control.top(2)) == {GOOD, COLOUR}
    assert (control.predict(test.values) == test.labels).mean() > 0.9
    assert likely_seconds(learner, 300, 15) > 0

    far = fit_model(learner, problem, 0, away_from=[control.top(2)])
    assert far.top(1) == FAIR and not far.importance[[GOOD, COLOUR]].any()
    assert not {GOOD, COLOUR} & set(far.top(11))
    assert (far.predict(test.values) == test.labels).mean() > 0.55
    assert bool(far.push_weights) == traits(learner).differentiable
    shuffled = np.where(np.isin(problem.feature_of, [GOOD, COLOUR]), test.values[::-1], test.values)
    assert np.array_equal(far.probabilities(shuffled), far.probabilities(test.values))


@pytest.mark.parametrize("name", ["linear", "coefficients", "deeptype"])
def test_a_short_list_reads_exactly_its_features_and_takes_a_category_whole(planted, name):
    problem, test = planted
    learner = make_learner(MODELS[name], size=2, training=Training(hidden=(16, 8)))
    best = fit_model(learner, problem, 0)
    assert np.flatnonzero(best.importance).tolist() == [GOOD, COLOUR]
    others = np.where(best.importance[problem.feature_of] > 0, test.values, np.float32(9))
    assert np.array_equal(best.probabilities(others), best.probabilities(test.values))
    given = fit_model(learner, problem, 0, only=[1, FAIR])
    assert given.top(2).tolist() == [FAIR, 1]


def test_forward_selection_prefers_new_signal_to_a_copy_and_noise_with_many_categories():
    random = np.random.default_rng(1)
    signals = random.standard_normal((1_000, 2))
    labels = (signals @ [1, 0.4] + 0.5 * random.standard_normal(1_000) > 0).astype(int)
    copy = signals[:, :1] + 0.1 * random.standard_normal((1_000, 1))
    values = np.hstack([signals, copy, np.eye(50)[random.integers(50, size=1_000)]])
    problem = split(values, labels, 1_000, 0, np.minimum(np.arange(53), 3))[0]
    assert set(fit_model(ForwardSelection(2), problem, 0).top(2)) in ({0, 1}, {1, 2})


def test_forward_selections_weights_are_scikit_learns_for_the_same_penalty():
    problem = split(*gene_table(300, 200, 4, seed=0), 300, 0)[0]
    model = ForwardSelection(30).fit(problem, 0)
    assert len(set(model.columns)) == 30
    ridges = _ridges(problem.train.values, problem.targets())[model.columns]
    rescaled = problem.train.values[:, model.columns] / np.sqrt(ridges)
    theirs = LogisticRegression(tol=1e-7, max_iter=1_000).fit(rescaled, problem.train.labels)
    ours = model.probabilities(problem.train.values).T
    np.testing.assert_allclose(ours, theirs.predict_proba(rescaled), atol=0.005)


def test_the_linear_learner_meets_the_elastic_nets_conditions_for_a_minimum():
    problem = split(*gene_table(200, 500, 3, seed=0), 200, 0)[0]
    strengths = STRENGTHS[:4] * problem.association().max()
    for strength, model in zip(strengths, _path(problem), strict=False):
        errors = model.probabilities(problem.train.values) - problem.targets()
        gradients = errors @ problem.train.values / 200 / strength
        penalty = model.weights + model.weights / np.linalg.norm(model.weights, axis=0)
        assert abs(gradients[:, model.columns] + penalty).max() < 0.1
        assert np.linalg.norm(np.delete(gradients, model.columns, 1), axis=0).max() < 1.05


@pytest.mark.parametrize(
    "importance", ["named_steps.linearsvc.coef_", lambda model: model[-1].coef_, "permutation"]
)
def test_importance_is_given_as_to_rfe(planted, importance):
    learner = make_learner(make_pipeline(StandardScaler(), LinearSVC()), importance=importance)
    assert set(fit_model(learner, planted[0], 0).top(2)) == {GOOD, COLOUR}


def test_permutation_finds_a_wide_models_features_without_shuffling_each_alone():
    problem, rows = split(*gene_table(30, 5_000, 2, seed=0), 30, 0)[0], []
    read = np.random.default_rng(0).choice(5_000, 25, replace=False)

    def predict(values):
        rows.append(len(values))
        return values[:, read].sum(1, keepdims=True) * [-1, 1]

    assert set(np.flatnonzero(permutation_importance(predict, problem))) == set(read)
    assert sum(rows) < 30 * 1_500


@pytest.mark.parametrize("name", ["forest", "module"])
def test_the_seed_alone_decides_a_random_model(planted, name):
    learner = make_learner(MODELS[name])
    one, same, other = (fit_model(learner, planted[0], seed).importance for seed in (1, 1, 2))
    assert np.array_equal(one, same) and not np.array_equal(one, other)
    assert not traits(learner).deterministic


@pytest.mark.parametrize(
    "model, importance, message",
    [
        ("lineer", "auto", 'model must be "deeptype", "linear"'),
        (LinearRegression(), "auto", "LinearRegression is not one"),
        (LogisticRegression, "auto", r"write LogisticRegression\(\)"),
        (nn.Linear(15, 3), "auto", "a function that makes one"),
        (lambda columns, classes: None, "auto", "must give a torch module"),
        (network, "9.weight", "cannot be read"),
        (network, "permutation", "differentiable"),
        ("linear", "coef_", "leave out importance"),
        (SVC(), "coef_", 'importance="coef_" cannot be read'),
        (SVC(), lambda model: [1, 2], "one value for each of the 15 columns"),
        (SVC(), lambda model: [np.nan] * 15, "finite"),
    ],
)
def test_a_mistaken_model_is_named(planted, model, importance, message):
    with pytest.raises(ValueError, match=message):
        fit_model(make_learner(model, importance=importance), planted[0], 0)


def test_with_no_feature_left_there_is_no_model(planted):
    with pytest.raises(NotFound, match="no feature was left"):
        fit_model(make_learner("linear"), planted[0], 0, away_from=[range(13)])


def test_only_a_network_imports_torch():
    code = """if True:
        import sys
        from precompute.far.learners.choice import make_learner
        from precompute.far.learners.fit import fit_model
        from tests.harness.problems import gene_table, split
        problem = split(*gene_table(40, 30, 2, 0), 30, 10)[0]
        for name, size in ("linear", None), ("linear", 2), ("forest", None):
            fit_model(make_learner(name, size=size), problem, 0, away_from=[[1]])
        sys.exit("torch" in sys.modules)
    """
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
