"""Both pages' sentences follow whatever the results are."""

import re
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace

import pytest
import torch
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from playwright.sync_api import expect

from precompute.far.search.soft_rank import soft_rank
from precompute.formats.study import Failure, Interval
from pywasm import numbers
from sitegen.assets import Assets
from sitegen.figures.soft_ranks import STRENGTH, soft_ranks
from sitegen.pages import far_details
from sitegen.site import build

SITE = Path(__file__).parents[2] / "site"


@pytest.fixture
def prose(metabric, tmp_path):
    """prose(study) is the text of the chapter and of its second page, without tags or figures."""
    templates = Environment(
        loader=FileSystemLoader([SITE / "pages", SITE / "templates"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(numbers=numbers, chapters=[], root="../", figure=lambda name: "")

    def write(study, **others):
        results = replace(metabric, subtype=study, er=study, **others)
        context = far_details.context(SimpleNamespace(metabric=results, assets=Assets(tmp_path)))
        pages = (templates.get_template(f"far-{name}.md") for name in ("models", "details"))
        return [" ".join(re.sub(r"<[^>]*>|\*", "", p.render(context)).split()) for p in pages]

    return write


def changed(study, outcome, **fields):
    """The study with this outcome, and these fields changed in every model but the controls."""
    models = [m if m.role == "control" else m.model_copy(update=fields) for m in study.models]
    rivals = ["far-1"] if outcome == "yes" else []
    return study.model_copy(update={"models": models, "outcome": outcome, "rivals": rivals})


def test_the_published_numbers_are_the_study_s(prose, study, metabric):
    (chapter, details), controls = prose(study), study.by_role("control")
    shared = fmean(
        len(set(a.top) & set(b.top))
        for one, other in combinations(controls, 2)
        for a, b in zip(one.folds, other.folds, strict=True)
    )
    assert f"two seeds share about {shared:.0f} of their 25 genes" in chapter
    for model, other in (
        (study.model("far-1"), "the controls"),
        (metabric.signatures.model("far-1"), "it"),
    ):
        assert f"is {-100 * model.gap.estimate:.1f} points behind {other}." in chapter
    assert f"control-1 from {controls[0].score.estimate:.1%} to " in details
    assert f"accuracy is {study.curve[-1].score.estimate:.1%}" in details


@pytest.mark.parametrize(
    ("outcome", "verdict", "gap"),
    [("yes", "equivalent", -0.01), ("unsure", "inconclusive", -0.03), ("worse", "worse", -0.046)],
)
def test_the_lesson_survives_any_verdict_that_a_seed_could_give(
    prose, study, outcome, verdict, gap
):
    interval = Interval(estimate=gap, low=gap - 0.015, high=gap + 0.015)
    chapter, details = prose(changed(study, outcome, verdict=verdict, gap=interval))
    assert "Other genes do nearly as well" in chapter
    assert f"is {-100 * gap:.1f} points behind the controls" in chapter
    assert ("old genes are the better ones" in chapter) == (interval.high < 0)
    assert not re.search("equivalent|inconclusive", chapter)
    assert f"far-3 are {verdict}" in details
    assert ("Our results support that" in details) == (outcome == "yes")


def test_a_large_cost_or_a_model_that_holds_on_is_no_rival(prose, study, necessary):
    assert "Other genes, at a real cost" in prose(necessary)[0]
    chapter, _ = prose(changed(study, "holding", let_go=False))
    assert "it still leans on the old genes" in chapter
    assert not re.search("nearly as well|Without any of our top genes", chapter)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("spare", "an equally good one does without it"),
        ("needed", "the best one that we found without it is clearly worse"),
        ("unsure", "We could not show that it is needed, nor that it can be spared"),
    ],
)
def test_joshua_says_what_the_study_answered(prose, study, answer, said):
    rows = [row.model_copy(update={"answer": answer}) for row in study.feature_rows]
    answers = [answer] * len(study.features)
    answered = study.model_copy(update={"answers": answers, "feature_rows": rows})
    chapter, _ = prose(changed(answered, "worse", gap=Interval(estimate=-0.2, low=-0.3, high=-0.1)))
    assert said in chapter
    # Where the far model costs little, his conclusion does not wait on one gene's verdict.
    assert ("nearly all of the same information" in prose(answered)[0]) == (answer != "needed")
    assert ("For every one of the 25" in chapter) == (answer == "spare")


def test_a_study_with_no_signal_claims_nothing(prose, necessary):
    chapter, _ = prose(necessary.model_copy(update={"has_signal": False, "outcome": "no signal"}))
    assert "nothing to explain" in chapter
    assert "so its top genes explain nothing" in chapter


def test_the_smallest_study_still_reads(prose, necessary):
    bare = {
        "models": necessary.models[:1],
        "curve": necessary.curve[:1],
        "outcome": "untried",
        "feature_rows": [],
        "failures": [Failure(name="far-1", reason="It diverged.")],
        "baselines": necessary.baselines.model_copy(update={"random_sets": []}),
    }
    chapter, details = prose(necessary.model_copy(update=bare), signatures=None)
    assert "One seed, and nothing to compare" in chapter
    assert "far-1 could not be fitted, which says nothing about the data. It diverged." in details
    assert "Would any" not in details


def test_a_course_follows_its_own_results(other_course, necessary, study, serve, new_page):
    course, results = other_course
    (course.parent / "pages").mkdir()
    (course.parent / "pages/mine.md").write_text(
        '# Mine\n\n{{ figure("gene-lookup", gene="=1+1") }}\n\n{{ figure("gene-lookup") }}\n\n'
        '{{ figure("gene-cost", model="banned-1") }}\n'
    )
    build(course.parent / "other", course, results)
    page, address = new_page(), serve(course.parent / "other")
    page.goto(f"{address}far-models/")
    expect(page.locator("#lists")).to_contain_text("Other genes, at a real cost")
    expect(page.locator("#seeds")).to_have_text("3 seeds agree")
    expect(page.locator(".far-signatures .list")).to_have_count(4)
    text = page.locator(".page").inner_text()
    assert f"without {necessary.features[necessary.models[0].rank.index(1)]}." in text
    for stale in "489", "1,898", "top 25", study.top_features("control-1")[0]:
        assert stale not in text
    page.goto(f"{address}far-details/")
    expect(page.locator(".far-curve .points button")).to_have_count(3)
    expect(page.locator("#subtypes")).to_contain_text("<i>yes</i>")

    page.goto(f"{address}mine/")
    page.get_by_role("searchbox").last.fill("<b>x</b>")
    expect(page.locator(".subject")).to_have_text(["=1+1", "<b>x</b>"])
    expect(page.locator(".far-verdicts .chosen")).to_have_attribute("data-row", "banned-1")


def test_the_soft_rank_figure_is_the_soft_rank_that_training_uses():
    curve = soft_ranks()
    for importance, drawn in zip(curve["importances"], curve["soft"], strict=True):
        ranks = soft_rank(torch.tensor([importance, *curve["rivals"]]), STRENGTH)
        assert len(ranks) + 1 - ranks[0] == pytest.approx(drawn, abs=1e-3)
