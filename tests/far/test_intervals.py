"""Intervals and verdicts: against references, and by simulation."""

import numpy as np
import pytest
from scipy.stats import binomtest, norm
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from precompute.far.verdicts.rules import Referee, given_up
from precompute.far.verdicts.scores import Scorer, row_scores
from precompute.formats.study import Interval

MARGIN = 0.03
# Each simulation has a quick form. The full one measures a rate of 2.5% to within 0.3%.
TRIALS = [150, pytest.param(3_000, marks=pytest.mark.slow)]


def scorer(rows, groups=None):
    return Scorer("accuracy", np.zeros(rows, int), np.arange(rows) if groups is None else groups)


def at_most(rate, trials):
    """The 3% that is promised, with room for the quick form's own sampling error."""
    return rate <= (0.03 if trials >= 3_000 else 0.06)


@pytest.mark.parametrize("right, rows", [(63, 63), (0, 63), (1, 5), (38, 40), (1_500, 1_898)])
def test_for_yes_or_no_scores_it_is_clopper_and_pearsons(right, rows):
    ours = scorer(rows).interval(1.0 * (np.arange(rows) < right))
    exact = binomtest(right, rows).proportion_ci(method="exact")
    assert (ours.low, ours.high) == pytest.approx(exact, abs=0.002)
    assert ours.estimate == pytest.approx(right / rows, abs=1e-13) and ours.low < ours.high


@pytest.mark.parametrize("level", [0.95, 0.998])
def test_it_is_the_quantile_of_dirichlet_weighted_means(level):
    random = np.random.default_rng(0)
    gaps, groups = random.choice([-1, -0.3, 0, 0, 0, 0.5, 1], 60), np.arange(60) ** 2 // 150
    totals, sizes = np.bincount(groups, gaps), np.bincount(groups)
    weights = random.dirichlet(np.ones(len(sizes) + 1), 100_000)
    low, high = (
        weights @ [*totals, worst * sizes.max()] / (weights @ [*sizes, sizes.max()])
        for worst in (-1, 1)
    )
    ours = scorer(60, groups).difference(gaps, np.zeros(60), level)
    tail = (1 - level) / 2
    assert ours.low == pytest.approx(np.quantile(low, tail), abs=0.012)
    assert ours.high == pytest.approx(np.quantile(high, 1 - tail), abs=0.012)


def test_more_rows_from_the_same_patients_do_not_narrow_it():
    scores = np.random.default_rng(0).random(100)
    thrice = scorer(300, np.tile(np.arange(100), 3)).interval(np.tile(scores, 3))
    assert thrice.model_dump() == pytest.approx(scorer(100).interval(scores).model_dump())


@pytest.mark.parametrize("classes", [2, 4])
def test_the_scores_are_scikit_learns(classes):
    random = np.random.default_rng(0)
    labels = np.minimum(random.geometric(0.5, 300), classes) - 1
    votes = random.integers(1, 6, (300, classes)) + 2 * np.eye(classes)[labels]  # with ties
    chances = votes / votes.sum(1, keepdims=True)
    auc = roc_auc_score(labels, chances[:, 1] if classes == 2 else chances, multi_class="ovo")
    for name, theirs in (
        ("auc", auc),
        ("balanced", balanced_accuracy_score(labels, votes.argmax(1))),
    ):
        own = Scorer(name, labels, np.arange(300))
        assert own.mean(row_scores(name, labels, chances)) == pytest.approx(theirs)
        assert own.mean(own.guessing) == pytest.approx(0.5 if name == "auc" else 1 / classes)


def simulated_gap(random, rows, grouped, worse_by, swaps):
    """A model that loses `worse_by` of the rows, besides `swaps` that it wins and loses alike."""
    groups = np.arange(rows)
    if grouped:  # of uneven sizes, and a group's rows all go the same way
        groups = np.unique(random.integers(0, rows // 3, rows), return_inverse=True)[1]
    chances = [worse_by + swaps, 1 - worse_by - 2 * swaps, swaps]
    gaps = random.choice([-1.0, 0, 1], rows, p=chances)[groups]
    return scorer(rows, groups).difference(gaps, np.zeros(rows))


@pytest.mark.parametrize("trials", TRIALS)
@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("rows", [40, 100, 200, 2_000])
def test_a_model_that_is_one_margin_worse_is_rarely_equivalent_and_the_study_rarely_says_yes(
    rows, grouped, trials
):
    random = np.random.default_rng([rows, grouped])
    for swaps in 0, 0.04:
        gaps = [simulated_gap(random, rows, grouped, MARGIN, swaps) for _ in range(trials)]
        alone = [Referee(MARGIN, True).verdict(gap)[0] == "equivalent" for gap in gaps]
        # Each study tries six such models, and would say Yes on any that was called equivalent.
        in_chains = [
            "equivalent" in [referee.next_in_chain(gaps[at - step])[0] for step in range(6)]
            for at in range(trials)
            for referee in [Referee(MARGIN, True)]
        ]
        print(f"{rows} rows, {grouped=}, {swaps=}: {np.mean(alone):.2%}, {np.mean(in_chains):.2%}")
        assert at_most(np.mean(alone), trials) and at_most(np.mean(in_chains), trials)


@pytest.mark.parametrize("trials", TRIALS)
def test_at_2000_rows_an_equal_model_is_nearly_always_equivalent(trials):
    random = np.random.default_rng(0)
    gaps = [simulated_gap(random, 2_000, False, 0, 0.05) for _ in range(trials)]
    found = np.mean([Referee(MARGIN, True).verdict(gap)[0] == "equivalent" for gap in gaps])
    print(f"{found:.2%}")
    assert found >= 0.9


@pytest.mark.parametrize("trials", [40, pytest.param(1_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("rows", [40, 200, 2_000])
@pytest.mark.parametrize("score", ["balanced", "auc"])
def test_the_other_scores_intervals_hold_on_uneven_classes(score, rows, grouped, trials):
    """Two models read one noisy measurement, whose classes' means are `apart`, in five folds."""
    random, units = np.random.default_rng([rows, grouped]), np.arange(rows) // (1 + grouped)
    labels, folds = 1 * (units % 4 == 0), units // 4 % 5
    own, misses = Scorer(score, labels, units), []
    for apart in 1, 3:
        truth = norm.cdf(apart / np.array([1, 1.2]) / (2**0.5 if score == "auc" else 2))
        for _ in range(trials):
            first = apart * (labels - 0.5) + random.standard_normal(rows)[units]
            second = first + (1.2**2 - 1) ** 0.5 * random.standard_normal(rows)[units]
            scores = np.zeros((2, rows))
            for model, logits in enumerate([first, second]):
                for test in folds == np.arange(5)[:, None]:
                    both = np.outer(logits[test], [-1, 1])
                    scores[model, test] = row_scores(score, labels[test], both)
            level, gap = own.interval(scores[0]), own.difference(scores[1], scores[0])
            cost = truth[1] - truth[0]
            misses.append(
                [level.low > truth[0], level.high < truth[0], gap.low > cost, gap.high < cost]
            )
    print(f"{score}, {rows} rows, {grouped=}: {np.mean(misses, 0)}")
    assert np.mean(misses, 0).max() <= (0.03 if trials >= 1_000 else 0.07)


@pytest.mark.parametrize("score", ["accuracy", "balanced", "auc"])
def test_a_small_table_is_told_what_would_do(score):
    def small(rows, margin):
        return Scorer(score, np.arange(rows) % 3 // 2, np.arange(rows)).too_small(margin)

    advice = small(63, MARGIN)
    assert small(63, advice.supported_margin) is None and small(63, advice.supported_margin * 0.9)
    assert small(advice.rows_needed + 3, MARGIN) is None and small(
        advice.rows_needed * 9 // 10, MARGIN
    )
    assert small(2_000, MARGIN) is None


def gap(low, high):
    return Interval(estimate=(low + high) / 2, low=low, high=high)


@pytest.mark.parametrize(
    "low, high, class_given_up, has_signal, expected",
    [
        (-0.029, 0.01, False, True, ("equivalent", None)),
        (0.04, 0.08, False, True, ("equivalent", None)),
        (-0.031, 0.01, False, True, ("inconclusive", None)),
        (-0.08, -0.029, False, True, ("inconclusive", None)),
        (-0.08, -0.031, False, True, ("worse", None)),
        (-0.01, 0.01, True, True, ("inconclusive", "class given up")),
        (-0.01, 0.01, False, False, ("inconclusive", "no signal")),
    ],
)
def test_verdicts(low, high, class_given_up, has_signal, expected):
    assert Referee(MARGIN, has_signal).verdict(gap(low, high), class_given_up) == expected


def test_no_far_model_is_equivalent_after_one_that_is_not():
    referee, chain = (
        Referee(MARGIN, True),
        [gap(-0.01, 0), gap(-0.04, 0), gap(-0.01, 0), gap(-1, -0.5)],
    )
    assert list(map(referee.next_in_chain, chain)) == [
        ("equivalent", None),
        ("inconclusive", None),
        ("inconclusive", "after the stop"),
        ("worse", None),
    ]


def test_a_class_is_given_up_only_if_the_controls_had_it():
    assert given_up(np.array([0.9, 0.2, 0.5, 0]), np.array([0.9, 0.6, 0.7, 0.05])) == [1]


@pytest.mark.slow
@pytest.mark.parametrize("candidates, most", [(1, 0.03), (3, 0.05), (100, 0.08)])
@pytest.mark.parametrize("rows", [200, 2_000])
def test_choosing_among_tied_candidates_raises_the_rate_to_what_the_manual_says(
    rows, candidates, most
):
    """Each fold takes the best on its training rows. All are one margin worse than the control."""
    random, judge, passed = np.random.default_rng([rows, candidates]), scorer(rows), []
    for _ in range(3_000):
        control, right = random.random(rows) < 0.97, random.random((rows, candidates)) < 0.94
        repeats = []
        for _ in range(3):
            fold = random.permutation(rows) % 5
            on_training_rows = (fold != np.arange(5)[:, None]).astype("f4") @ right.astype("f4")
            best = (on_training_rows + random.random((5, candidates)) / 2).argmax(1)
            repeats.append(right[np.arange(rows), best[fold]])
        passed.append(judge.difference(np.mean(repeats, 0), 1.0 * control).low > -MARGIN)
    print(f"\n{rows} rows, {candidates} candidates: equivalent in {np.mean(passed):.1%}")
    assert np.mean(passed) <= most
