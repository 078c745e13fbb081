"""The published chapter, read as a student would and checked against the studies."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from pywasm.numbers import percent, signed

STEPS = ["toy", "workflow", "seeds", "lists", "cost", "look-up", "live", "moral"]
TERMS = {  # each as it is defined, and how to find a use of it
    "boundary": r"boundar",
    "test points": r"test points",
    "far fit": r"far fit",
    "activity": r"activity",
    "subtypes": r"subtype",
    "guessing": r"guessing",
    "importance": r"importan",
    "controls": r"control",
    "split": r"split",
    "gap": r"\bgaps?\b",
    "short list": r"short list",
    "points": r"(?<!test )\bpoints\b",
    "95% interval": r"interval",
    "far model": r"far model",
    "equally good": r"equally good",
    "features": r"feature",
}


def test_it_is_short_and_starts_on_the_toy(open_chapter):
    page = open_chapter()
    assert len(page.locator(".page").inner_text().split()) <= 1_800  # the figures' words included
    assert page.evaluate("document.documentElement.scrollHeight / innerHeight") <= 10
    assert page.locator(".page > :is(h2, h3)").evaluate_all("all => all.map(h => h.id)") == STEPS
    expect(page.locator("[data-figure]").first).to_have_attribute("data-figure", "far-toy")
    expect(page.get_by_role("button", name="Find a different fit")).to_be_in_viewport()


def test_each_term_is_defined_before_it_is_used(open_chapter):
    page = open_chapter()
    parts = page.locator(".page > :is(p, figure)").evaluate_all(
        """all => all.map(part =>
            [part.innerText, [...part.querySelectorAll("strong")].map(term => term.innerText)])"""
    )
    for term, use in TERMS.items():
        assert term in next(defined for text, defined in parts if re.search(use, text, re.I))
    text = " ".join(text for text, _ in parts)
    assert not re.findall(r"PAM50|★|\bfolds?\b|equivalent|twin|soft rank|cohort", text)


def test_the_figures_are_the_studies(open_chapter, metabric, study, cells, saved_csv):
    page, controls = open_chapter(), study.by_role("control")
    workflow = page.locator(".far-workflow")
    favourite = study.features[controls[0].rank.index(1)]
    expect(workflow).to_contain_text(percent(controls[0].score.estimate, 1))
    expect(workflow).to_contain_text(f"“{favourite} is critical")
    expect(page.locator("#moral + p")).to_contain_text(favourite)

    seeds = page.locator(".far-ranks")
    for split in 0, 1:
        lists = [set(model.folds[split].top) for model in controls]
        core = {study.features[gene] for gene in set.intersection(*lists)}
        expect(seeds.locator("output")).to_contain_text(f"{len(core)} in every list")
        assert set(seeds.locator(".core .label").all_text_contents()) == core
        assert len(saved_csv(seeds)) == len(set.union(*lists))
        seeds.get_by_role("button", name="Next split").click()

    short = metabric.signatures
    for model in short.models:
        drawn = page.locator(f'.far-signatures [data-row="{model.name}"]')
        expect(drawn.locator(".member")).to_have_text(short.top_features(model.name))
        expect(drawn.locator(".score")).to_have_text(percent(model.score.estimate, 1))
    for model in study.by_role("far")[:3]:
        gap = model.gap
        assert cells(page.locator(".far-verdicts"), model.name) == [
            percent(model.score.estimate, 1),
            signed(gap.estimate),
            f"{signed(gap.low)} to {signed(gap.high)}",
        ]
    expect(page.locator(".far-verdicts .repeat")).to_have_count(3 * study.settings.repeats)


def test_every_link_of_the_first_release_reaches_its_figure(new_page, site_url, study):
    figures = {
        "workflow": "workflow",
        "seeds": "ranks",
        "method": "soft-rank",
        "cost": "verdicts",
        "audit": "reliance",
        "curve": "curve",
        "look-up": "lookup",
        "live": "live",
    }
    page = new_page()
    for step in [*figures, "moral", "paper"]:
        page.goto("about:blank")
        page.goto(f"{site_url}far-models/?model=far-2&gene=GATA3#{step}", wait_until="commit")
        page.wait_for_selector(".far-lookup")
        expect(page.locator(f":is(h2, h3)#{step}")).to_be_in_viewport()
        expect(page.locator(".far-lookup .subject")).to_have_text("GATA3")
        expect(page.locator(".far-verdicts .chosen").first).to_have_attribute("data-row", "far-2")
        if step in figures:
            expect(page.locator(f"#{step} ~ figure .far-{figures[step]}").first).to_be_visible()

    link = "far-models/?model=far-2&against=control-2&k=50&colour=cluster#cost"
    page.goto(f"{site_url}{link}", wait_until="commit")
    expect(page.locator(".far-compare")).to_be_in_viewport()
    expect(page.get_by_label("Compared with")).to_have_value("control-2")
    expect(page.get_by_role("slider", name="Top k")).to_have_value("50")
    expect(page.get_by_role("button", name="Cluster")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("arrival", ["", "?gene=gata3", "#seeds"])
def test_back_and_reload_keep_the_reader_s_place(open_chapter, arrival):
    page = open_chapter(arrival)
    if arrival:
        page.wait_for_function("scrollY > 0")
    link = page.get_by_role("link", name="A second page")
    page.keyboard.press("Shift")  # the reader has arrived
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    page.wait_for_selector(".far-curve")
    for come_back in page.go_back, page.reload:
        come_back()
        page.wait_for_selector(".far-lookup")
        page.wait_for_function("place => Math.abs(scrollY - place) < 2", arg=place)


@pytest.mark.parametrize("name", ["far-models", "far-details"])
def test_results_that_do_not_arrive_are_reported_at_every_figure(new_page, site_url, name):
    page = new_page(failed_requests=True)
    page.route("**/metabric-*.json", lambda route: route.abort())
    page.goto(f"{site_url}{name}/")
    holders = page.locator('[data-figure^="gene-"]')
    assert holders.count() >= 6
    expect(holders).to_contain_text(["The results could not be loaded"] * holders.count())
    expect(page.locator(".far-live, .far-soft-rank")).to_be_visible()  # they need no results


def test_it_is_light_until_python_is_asked_for(new_page, site_url):
    page, responses = new_page(), []
    page.on("response", lambda response: responses.append(response))
    page.goto(f"{site_url}far-models/", wait_until="networkidle")
    expect(page.locator(".far-lookup")).to_be_attached()
    assert not [response.url for response in responses if "/python/" in response.url]
    assert sum(len(gzip.compress(response.body(), 6)) for response in responses) < 1_500_000


@pytest.mark.parametrize(("width", "scheme"), [(375, "dark"), (1366, "light")])
def test_both_pages_are_for_everyone(
    open_chapter, open_details, check_access, unreadable, width, scheme
):
    for visit in open_chapter, open_details:
        page = visit("?gene=MAPT", viewport={"width": width, "height": 700}, color_scheme=scheme)
        assert unreadable(page) == []
        check_access(page)
