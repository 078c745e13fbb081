"""--size, --signature, --score and --test, on data whose truth is known."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.ensemble import RandomForestClassifier

from precompute import find_far_models, load_study

QUICK = {"repeats": 1, "random_sets": 2}
SIGNATURE = ["KEY", "B1", "C1", "N0"]


def planted(rows, seed=0, cut=0):
    """KEY has no substitute. B2 stands in for B1, and C2 for C1. N0 to N15 are noise."""
    random = np.random.default_rng(seed)
    key, b, c = random.standard_normal((3, rows))
    frame = pd.DataFrame(random.standard_normal((rows, 16))).add_prefix("N").assign(KEY=key)
    for name, signal in ("B1", b), ("B2", b), ("C1", c), ("C2", c):
        frame[name] = signal + 0.05 * random.standard_normal(rows)
    ill = key + b + c + 0.3 * random.standard_normal(rows) > cut
    return frame.round(4).assign(y=np.where(ill, "ill", "well"))


@pytest.fixture
def far(precompute, tmp_path):
    def run(frame, *options):
        frame.to_csv(tmp_path / "first.csv", index=False)
        given = tmp_path / "first.csv", "--label", "y", "--out", tmp_path / "out"
        return precompute("far", *given, "--repeats", 1, "--random-sets", 2, *options)

    return run


def test_each_row_says_what_its_feature_is_and_names_the_true_substitutes(far, tmp_path):
    run = far(planted(2_000), "--signature", "KEY,b1,C1,N0")
    assert "flattered" in run.output
    rows = pd.read_csv(tmp_path / "out/features.csv", index_col="feature").loc[SIGNATURE]
    assert list(rows.verdict) == ["worse", "equivalent", "equivalent", "equivalent"]
    assert list(rows.answer) == ["needed", "replaceable", "replaceable", "spare"]
    assert list(rows.substitute[["B1", "C1"]]) == ["B2", "C2"]
    assert rows.selected["KEY"] == 1 and rows.selected["N0"] < 0.5
    assert rows.drop_cost[:3].min() > 0.1 and abs(rows.drop_cost["N0"]) < 0.005
    lists = pd.read_csv(tmp_path / "out/signatures.csv").groupby("model").feature.agg(set)
    assert lists["control-1"] == set(SIGNATURE) and {"B2", "C2"} < lists["far-1"]
    assert load_study(tmp_path / "out").feature_level == pytest.approx(1 - 0.05 / 8)


@pytest.mark.parametrize("options", [{"size": 3}, {"model": "linear", "top": 5}])
def test_the_rows_are_right_when_the_study_chooses_the_list(options):
    result = find_far_models(planted(2_000), "y", far=1, **QUICK, **options)
    rows = result.features_table().set_index("feature")
    assert rows.answer.pop("KEY") == "needed" and rows.selected["KEY"] == 1
    for name, row in rows.drop("KEY").iterrows():
        assert row.verdict == "equivalent"
        assert row.substitute == name[0] + {"1": "2", "2": "1"}[name[1]]


def test_a_drop_cost_is_not_diluted_by_the_splits_that_chose_a_stand_in():
    frame = planted(800, seed=1)
    result = find_far_models(
        frame.assign(C2=frame.C1[::-1].values * 1e-3 + frame.C1), "y", size=3, **QUICK
    )
    rows = result.features_table()
    assert rows.selected.min() < 0.7 and rows.drop_cost.min() > 0.12


def test_a_forest_is_offered_each_features_own_substitute():
    options = {"model": RandomForestClassifier(15), "far": 0, "folds": 2, "margin": 0.06}
    result = find_far_models(planted(1_000), "y", signature=SIGNATURE[:3], **options, **QUICK)
    rows = result.features_table().set_index("feature").loc[["B1", "C1"]]
    assert list(rows.substitute) == ["B2", "C2"] and set(rows.answer) == {"replaceable"}


def test_a_signature_with_a_reference_gene_scores_as_a_plain_logistic_regression_does():
    frame = planted(600)
    frame = frame.assign(y=frame.KEY > 0, KEY=frame.KEY + 4 * frame.B1)  # B1 says nothing alone
    result = find_far_models(frame, "y", signature="KEY,B1", far=1, margin=0.1, **QUICK)
    assert result.controls_score.estimate > 0.95 and result.models[0].top_alone > 0.95
    row = result.features_table().set_index("feature").loc["B1"]
    assert (row.substitute, row.answer) == ("B2", "replaceable")


@pytest.mark.parametrize("signature, outcome", [("N0,N1,N2", "no signal"), ("B1,N1,N2", "yes")])
def test_a_rival_that_is_far_better_than_the_signature_is_said_to_be(signature, outcome):
    result = find_far_models(planted(600), "y", signature=signature, far=1, **QUICK)
    assert result.outcome == outcome and "within 3 points" not in result.answer[0]
    assert "(far-1) scores 9" in result.answer[2] and "behind this linear baseline" in str(result)


def test_every_misspelt_name_in_a_signature_gets_its_suggestion(far):
    output = far(planted(100), "--signature", "KEYY,B1,N155").output
    assert 'did you mean "KEY"' in output and 'did you mean "N15"' in output


def test_a_study_whose_models_disagree_too_often_says_how_many_rows_it_needs():
    frame = planted(400)
    frame["y"] = frame.B1 + frame.C1 + frame.N0 > 0
    result = find_far_models(frame.drop(columns=["B2", "C2"]), "y", size=1, far=1, **QUICK)
    assert result.outcome == "unsure" and not result.too_small
    assert re.search(r"would take about \d,\d00 rows", str(result))


def test_a_learners_raw_scores_give_the_auc_of_its_decisions():
    class NearestMean:
        def fit(self, problem, seed):
            values, labels = problem.train
            return np.stack([values[labels == number].mean(0) for number in (0, 1)])

        def predict(self, means, values):
            return -np.linalg.norm(values[:, None] - means, axis=2)

        def importance(self, means, problem):
            return means.std(0)

    options = {"model": NearestMean(), "score": "auc", "controls": 1, "far": 0}
    assert find_far_models(planted(400), "y", **options, **QUICK).controls_score.estimate > 0.95


@pytest.mark.parametrize("options", [{"size": 4}, {"signature": SIGNATURE}])
def test_with_shuffled_labels_nothing_is_claimed(options):
    frame = planted(2_000)
    result = find_far_models(frame.assign(y=np.roll(frame.y, 1)), "y", **QUICK, **options)
    rows = result.features_table()
    assert result.outcome == "no signal" and set(rows.answer) == {"no signal"}
    assert {*rows.verdict, *result.models_table().verdict} == {"inconclusive"}
    assert rows.substitute.isna().all()


def test_a_list_chosen_from_wide_noise_is_scored_only_on_rows_that_did_not_choose_it():
    random = np.random.default_rng(0)
    result = find_far_models(
        random.standard_normal((100, 2_000)), np.arange(100) % 2, size=10, **QUICK
    )
    assert result.outcome == "no signal" and result.controls_score.estimate < 0.65


@pytest.mark.parametrize("model", [None, RandomForestClassifier(10)])
def test_every_model_reads_exactly_size_features_and_no_two_share_one(model):
    result = find_far_models(planted(300), "y", size=3, model=model, folds=2, **QUICK)
    assert [model.name for model in result.models] == ["control-1", "far-1", "far-2", "far-3"]
    for lists in zip(*([m.top, *(fit.top for fit in m.folds)] for m in result.models), strict=True):
        assert [len(one) for one in lists] == [3] * 4 and len(set().union(*lists)) == 12
    assert {model.top_share for model in result.models} == {1}
    assert len(result.answer) == 3 and "refitted on all samples" in result.methods


def test_a_signature_of_one_or_of_nearly_everything_still_gets_its_rows():
    frame = planted(600)
    one = find_far_models(frame, "y", signature="B1", far=1, **QUICK)
    assert one.feature_rows[0].drop_cost.estimate > 0.1
    every = find_far_models(frame, "y", signature="*", **QUICK)
    assert every.outcome == "untried" and every.ran_out
    assert every.answers[every.features.index("KEY")] == "needed"


def test_a_categorical_column_is_named_ranked_and_banned_whole():
    frame = planted(1_000)
    frame["KEY"] = pd.qcut(frame.KEY, 5, list("vwxyz")).astype(str)
    result = find_far_models(frame, "y", size=3, ban="KEY", far=1, **QUICK)
    key = result.features.index("KEY")
    assert result.categorical == [key] and len(result.features) == 21
    assert key in result.controls_top and result.answers[key] == "needed"
    for model in result.models[1:]:
        assert key in model.without and model.verdict == "worse"
    assert "categorical" in result.methods


def test_uneven_classes_suggest_another_score_and_that_score_sees_the_rare_class(far, tmp_path):
    frame = planted(1_500, cut=2.5)
    assert "--score balanced" in far(frame, "--size", 2, "--far", 1).output
    plain = load_study(tmp_path / "out").models[0]
    assert "--score balanced" not in far(frame, "--size", 2, "--score", "balanced").output
    result = load_study(tmp_path / "out")
    control = result.models[0]
    assert control.score.estimate == pytest.approx(np.mean(control.recall))
    assert control.score.estimate > plain.balanced_accuracy + 0.1
    assert result.baselines.chance == pytest.approx(0.5) and "balanced accuracy" in result.answer[1]
    auc = find_far_models(frame, "y", size=3, far=1, score="auc", **QUICK)
    assert auc.controls_score.estimate > 0.98 and auc.outcome == "worse" and "AUC" in auc.methods


def test_a_second_cohort_is_matched_by_name_and_scaled_by_the_first_alone(far, tmp_path):
    first, second = planted(600), planted(400, seed=1)
    far(first, "--size", 3)
    alone = load_study(tmp_path / "out")

    def scored(cohort, *options):
        cohort.to_csv(tmp_path / "second.csv", index=False)
        run = far(first, "--size", 3, "--test", tmp_path / "second.csv", *options)
        return load_study(tmp_path / "out") if run.exit_code == 0 else run.output

    result = scored(second)
    assert result.models == alone.models and result.cohort.rows == 400
    assert [model.top for model in result.cohort.models] == [model.top for model in alone.models]
    assert result.cohort.models[0].score.estimate > 0.9 and "second.csv" in str(result)
    assert "cohort_score" in pd.read_csv(tmp_path / "out/models.csv")
    assert scored(second.iloc[:, ::-1].assign(extra=1)).cohort == result.cohort
    # Scaling it by its own means would hide this shift.
    shifted = scored(second.assign(KEY=second.KEY + 5))
    assert shifted.cohort.models[0].score.estimate < 0.6
    assert "same units" in " ".join(shifted.notes) and "same units" not in " ".join(result.notes)
    assert "on the second cohort it is worse" in result.answer[2]
    assert "has no values for KEY" in scored(second.drop(columns="KEY"))
    shared = scored(second.drop(columns="B1"), "--shared-only")
    assert "B1" not in shared.features and "B2" in shared.top_features("control-1")
    assert shared.cohort.models[0].score.estimate > 0.9


def test_a_model_of_all_the_features_is_scored_on_a_second_cohort_too(quick):
    second = planted(300, seed=1)
    result = find_far_models(planted(300), "y", test=(second, "y"), **quick)
    assert [model.name for model in result.cohort.models] == [m.name for m in result.models]
    assert result.cohort.models[0].score.estimate > 0.85


def test_a_second_cohorts_repeated_patients_do_not_narrow_its_intervals():
    first, second = (planted(100, seed).assign(who=range(100)) for seed in (0, 1))
    options = {"size": 3, "far": 0, "group": "who", **QUICK}
    once, thrice = (
        find_far_models(first, "y", test=(cohort, "y"), **options).cohort.models[0].score
        for cohort in (second, pd.concat([second] * 3, ignore_index=True))
    )
    assert thrice.model_dump() == pytest.approx(once.model_dump())


def test_a_short_list_study_does_not_import_torch():
    check = (
        "import sys, numpy as np; from precompute import find_far_models; "
        "find_far_models(np.random.default_rng(0).random((40, 9)), np.arange(40) % 2, size=2); "
        "assert 'torch' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_the_tutorial_runs_and_says_what_it_finds(precompute, tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs/signatures.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    names, printed = {}, ""
    for language, code in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
        if language == "python":
            exec(code, names)
            printed = capsys.readouterr().out
        elif language == "text":  # what the block before it printed
            assert " ".join(code.split()) in " ".join(printed.split())
        elif code.startswith("precompute"):
            run = precompute(*shlex.split(code.replace("\\\n", " "))[1:])
            assert run.exit_code == 0, run.output
            printed = run.output
    assert (tmp_path / "mine/report.html").is_file()


def study_of_one_rival(random, rows, right, grouped=False):
    """The signature is right for a share `right[0]` of the rows, and its rival for `right[1]`."""
    units = np.arange(rows) // (1 + grouped)
    labels, is_right = units % 2, (random.random((rows, 2)) < right)[units]
    values = (labels[:, None] == is_right) + 0.01 * random.standard_normal((rows, 2))
    return find_far_models(values, labels, signature="x0", group=units, **QUICK)


def test_a_narrow_yes_says_so():
    random, found = np.random.default_rng(0), set()
    for rows in 400, 500, 600, 700, 4_000:
        result = study_of_one_rival(random, rows, [0.97, 0.97])
        gap = result.model("far-1").gap
        if result.outcome == "yes":
            narrow = gap.low - 0.414 * (gap.estimate - gap.low) <= -0.03
            assert ("This Yes is a narrow one" in str(result)) == narrow
            found.add(narrow)
    assert found == {False, True}


@pytest.mark.slow
@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("rows", [40, 100, 200, 2_000])
def test_whole_studies_rarely_say_yes_to_a_rival_that_is_one_margin_worse(rows, grouped):
    """A hundred studies can only contradict the 3%. test_intervals.py measures the rate."""
    random = np.random.default_rng([rows, grouped])
    studies = (study_of_one_rival(random, rows, [0.97, 0.94], grouped) for _ in range(100))
    said_yes = sum(study.outcome == "yes" for study in studies)
    assert binomtest(said_yes, 100, 0.03, "greater").pvalue > 0.05
