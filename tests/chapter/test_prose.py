"""The chapter's sentences follow whatever the results are."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from playwright.sync_api import expect

from precompute.far.search.soft_rank import soft_rank
from precompute.formats.course import load_course
from precompute.formats.far import Failure
from sitegen.assets import Assets
from sitegen.pages import Inputs, far_models
from sitegen.pages.far_models.soft_ranks import STRENGTH, soft_ranks
from sitegen.render import render_pages
from sitegen.site import build

SITE = Path(__file__).parents[2] / "site"


@pytest.fixture
def prose(metabric, tmp_path, monkeypatch):
    """prose(study) is the chapter's text for that study, without its tags."""
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/far-models.md").symlink_to(SITE / "pages/far-models.md")
    (tmp_path / "templates").symlink_to(SITE / "templates")
    inputs = Inputs(load_course(SITE / "course.yml"), tmp_path, Assets(tmp_path), {})

    def write(study):
        results = replace(metabric, subtype=study, er=study)
        monkeypatch.setattr(far_models, "read_metabric", lambda *_: results)
        render_pages(tmp_path, inputs, {"base": []}, tmp_path)
        text = (tmp_path / "far-models.md").read_text("utf-8")
        return " ".join(re.sub(r"<[^>]*>|\*", "", text).split())

    return write


def changed(study, **fields):
    """The study with these fields changed in every model but the controls."""
    models = [m if m.kind == "control" else m.model_copy(update=fields) for m in study.models]
    return study.model_copy(update={"models": models})


def test_the_published_numbers_are_the_study_s(prose, study):
    text, controls, far = prose(study), study.by_method("control"), study.model("far-1")
    lists = [set(model.top) for model in controls]
    assert f"They hold {len(set.union(*lists))}, and {len(set.intersection(*lists))} genes" in text
    assert f"The first far model scores {far.accuracy.estimate:.1%}, " in text
    assert f"control-1 from {controls[0].accuracy.estimate:.1%} to " in text
    assert f"accuracy is {study.curve[-1].accuracy.estimate:.1%}" in text


@pytest.mark.parametrize(
    ("verdict", "let_go", "said", "unsaid"),
    [
        ("equivalent", True, "Other genes, and about as accurate", "no plateau"),
        ("equivalent", False, "As accurate, but still on the old genes", "explanations that our"),
        ("worse", True, "Other genes, at a real cost", "deletes his draft"),
        ("inconclusive", True, "Other genes, at an uncertain cost", "Our results support"),
    ],
)
def test_the_claims_follow_the_verdicts(prose, necessary, verdict, let_go, said, unsaid):
    text = prose(changed(necessary, verdict=verdict, let_go=let_go))
    assert said in text
    assert unsaid not in text


def test_a_study_with_no_signal_claims_nothing(prose, necessary):
    text = prose(necessary.model_copy(update={"has_signal": False}))
    assert "nothing to explain" in text
    assert "so its top genes explain nothing" in text


def test_the_smallest_study_still_reads(prose, necessary):
    bare = {
        "models": necessary.models[:1],
        "curve": necessary.curve[:1],
        "failures": [Failure(name="far-1", reason="It diverged.")],
        "baselines": necessary.baselines.model_copy(update={"random_sets": []}),
    }
    text = prose(necessary.model_copy(update=bare))
    assert "One seed, and nothing to compare" in text
    assert "far-1 could not be fitted, which says nothing about the data. It diverged." in text
    assert "Would any" not in text


def test_a_build_from_other_results_follows_them(other_course, necessary, study, serve, new_page):
    course, results = other_course
    build(course.parent / "other", course, results)
    page = new_page()
    page.goto(f"{serve(course.parent / 'other')}far-models/")
    expect(page.locator("#cost")).to_have_text("Other genes, at a real cost")
    expect(page.locator("#seeds")).to_have_text("3 seeds seem to agree")
    expect(page.locator(".far-lookup .answer b")).to_have_text("Not shown.")
    expect(page.locator(".far-verdicts .worse")).to_have_count(4)
    expect(page.locator(".far-curve .points button")).to_have_count(3)
    text = page.locator(".page").inner_text()
    assert f"Our networks use {necessary.top_features('control-1')[0]}. We searched" in text
    assert "<i>yes</i>" in text
    for stale in "489", "1,898", "LumA", "top 25", study.top_features("control-1")[0]:
        assert stale not in text


def test_stale_results_are_refused_with_what_to_run(other_course, tmp_path):
    inputs = Inputs(load_course(other_course[0]), SITE / "results", Assets(tmp_path), {})
    with pytest.raises(ValueError, match="Run `precompute metabric`"):
        far_models.context(inputs)


def test_the_soft_rank_figure_is_the_soft_rank_that_training_uses():
    curve = soft_ranks()
    for importance, drawn in zip(curve["importances"], curve["soft"], strict=True):
        ranks = soft_rank(torch.tensor([importance, *curve["rivals"]]), STRENGTH)
        assert len(ranks) + 1 - ranks[0] == pytest.approx(drawn, abs=1e-3)
