"""report.html, opened from disk with no network."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.ensemble import RandomForestClassifier

from precompute import find_far_models, load_study
from precompute.formats.report import BUNDLE, PLACEHOLDER
from pywasm.numbers import percent, three_places
from sitegen.report import bundle_report

ROOT = Path(__file__).parents[2]
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def open_report(new_page, tmp_path):
    def visit(result, **options):
        result.save(tmp_path)
        page = new_page(offline=True, **options)
        page.goto((tmp_path / "report.html").as_uri())
        expect(page.locator("h1 + p")).to_have_text(" ".join(result.answer))
        expect(page.locator(".conclusion p")).to_have_text(result.conclusion)
        expect(page.locator("main > p").last).to_have_text(result.methods)
        assert not re.findall(r"NaN|undefined|null|Infinity", page.locator("main").inner_text())
        return page

    return visit


def figures(page):
    return page.locator("figure").evaluate_all("all => all.map(f => f.classList[1].slice(4))")


def test_the_bundle_is_fresh():
    built = bundle_report(ROOT)
    fresh = built == BUNDLE.read_text("utf-8")
    assert fresh, "The report's sources have changed. Run `python -m sitegen.report`."
    assert built.count(PLACEHOLDER) == 1


def test_a_signature_gets_its_lists_rows_repeats_and_second_cohort(open_report, signature, cells):
    page = open_report(signature)
    expect(page.locator(".answer-first")).to_be_in_viewport(ratio=1)
    assert figures(page) == [
        *("signatures", "verdicts", "repeats", "cohort", "lookup", "features"),
        *("patients", "random", "stand-ins", "curve"),
    ]
    expect(page.locator(".map")).to_have_count(0)
    expect(page.locator(".lede")).to_contain_text("The score is AUC")
    expect(page.get_by_text("ranked and banned whole: sex.")).to_be_visible()

    far = signature.model("far-1")
    listed = page.locator('.far-signatures [data-row="far-1"] .text').all_text_contents()
    assert [name.removesuffix("†") for name in listed] == signature.top_features("far-1")
    assert cells(page.locator(".far-verdicts"), "far-1") == [
        three_places(far.score.estimate),
        percent(far.accuracy.estimate, 1),
        three_places(far.gap.estimate),
        "worse",
    ]
    low, high = sorted(repeat.score for repeat in far.by_repeat)
    spread = f"{three_places(low)} to {three_places(high)}"
    assert cells(page.locator(".far-repeats"), "far-1")[0] == spread
    second = signature.cohort.models[1]
    score, gap, verdict = cells(page.locator(".far-cohort"), "far-1")
    assert score.startswith(three_places(second.score.estimate))
    assert (gap, verdict) == (three_places(second.gap.estimate), second.verdict)

    rows = page.locator(".far-features")
    assert cells(rows, "B1")[2:] == ["B2", "replaceable"]
    assert [cells(rows, name)[-1] for name in ("KEY", "N0")] == ["needed", "spare"]
    for name, answer in {
        "key": "None was found. The best model without KEY",
        "B1": "Yes, with a substitute. In 100% of the splits, B2 was put in its place.",
        "N0": "Yes. Simply leaving N0 out",
        "B2": "Yes. Your signature gave B2 no weight",
        "flat": "flat was not among the features used",
    }.items():
        page.get_by_role("searchbox").fill(name)
        expect(page.locator(".answer")).to_contain_text(answer)
    expect(page.locator(".tile")).to_have_count(0)


def test_a_forest_has_no_twins_or_maps_and_keep_is_explained(open_report, odd_table, saved_csv):
    table, labels = odd_table
    sizes = {"controls": 2, "far": 1, "folds": 2, "repeats": 1, "random_sets": 0, "top": 3}
    forest = RandomForestClassifier(10)
    page = open_report(
        find_far_models(table.assign(tiny=table.n5 / 99), labels, model=forest, keep=30, **sizes)
    )
    assert not {"twins", "reliance", "repeats", "cohort", "random"} & set(figures(page))
    expect(page.locator(".map")).to_have_count(0)
    page.get_by_role("searchbox").press_sequentially("tiny")
    expect(page.locator(".answer")).to_contain_text("tiny was not among the features used")
    assert {row["rank"] for row in saved_csv(page.locator(".far-lookup"))} == {""}


def test_a_migrated_study_says_that_its_intervals_are_old(open_report):
    page = open_report(load_study(ROOT / "tests/far/study-v1.parquet"))
    expect(page.locator(".answer-first")).to_contain_text("old kind")
    expect(page.locator(".far-verdicts figcaption")).to_contain_text("of the old, narrower kind")
    expect(page.locator(".far-compare figcaption")).to_contain_text("the first split’s")
    assert not {"features", "repeats"} & set(figures(page))


def test_names_stay_text_on_the_page_and_in_the_files(open_report, necessary, saved_csv):
    page = open_report(necessary)
    assert sorted(page.locator(".core .label").all_text_contents()) == sorted(
        ["<b>x</b>", "=1+1", "</script>*a* [b](c)"]
    )
    assert set(page.locator(".legend .swatch").all_text_contents()) == {"<i>yes</i>", "@no"}
    assert "'=1+1" in [row["feature"] for row in saved_csv(page.locator(".far-ranks"))]
    assert "'@no" in [row["label"] for row in saved_csv(page.locator(".far-patients"))]
    assert "'@no" in saved_csv(page.locator(".far-patients"), ".left caption")[0]

    page.get_by_role("searchbox").fill("<B>X</B>")
    expect(page).to_have_url(re.compile("feature=%3Cb%3Ex"))
    page.reload()
    expect(page.locator(".subject")).to_have_text("<b>x</b>")


def test_each_figure_saves_as_plain_svg(open_report, necessary, saved_svg):
    """From a phone in the dark, it is still wide and light, with every word as text."""
    page = open_report(necessary, viewport={"width": 375, "height": 700}, color_scheme="dark")
    shapes = {"svg", "title", "rect", "line", "circle", "path", "polyline", "text"}
    for figure in page.locator("figure").all():
        page.reload()  # Chromium drops the eleventh download that a page starts in one second
        drawing = saved_svg(figure)
        assert {part.tag.removeprefix(SVG) for part in drawing.iter()} <= shapes
        values = " ".join(value for part in drawing.iter() for value in part.attrib.values())
        assert not re.findall(r"var\(|url\(|http|%|NaN", values)
        assert int(drawing.get("width")) > 600
        assert drawing.find(f"{SVG}rect").get("fill") == "#ffffff"
        written = "".join("".join(text.text for text in drawing.iter(f"{SVG}text")).split())
        for words in figure.locator(".heading b, figcaption, td, .label").all_text_contents():
            assert "".join(words.split()) in written or figure.locator("details").count()
        assert "CSV↓" not in written
    assert page.evaluate("document.body.dataset.mdColorScheme") == "slate"

    drawing = saved_svg(page.locator(".far-verdicts"))
    dots = [float(dot.get("cx")) for dot in drawing.iter(f"{SVG}circle")]
    gaps = [model.gap.estimate for model in necessary.models if model.name != "far-3"]
    scaled = [[(at - min(row)) / (max(row) - min(row)) for at in row] for row in (dots, gaps)]
    assert scaled[0] == pytest.approx(scaled[1], abs=0.001)


@pytest.mark.parametrize(("width", "scheme"), [(375, "light"), (1366, "dark")])
@pytest.mark.parametrize("name", ["necessary", "signature"])
def test_it_is_for_everyone(open_report, request, check_access, unreadable, name, width, scheme):
    viewport = {"width": width, "height": 700}
    page = open_report(request.getfixturevalue(name), viewport=viewport, color_scheme=scheme)
    assert unreadable(page) == []
    check_access(page)


def test_long_names_and_many_classes_fit_a_phone(open_report, unreadable):
    random = np.random.default_rng(0)
    labels = random.integers(8, size=400)
    values = random.standard_normal((400, 20)) + random.standard_normal((8, 20))[labels]
    table = pd.DataFrame(values).add_prefix("ENSG00000141736.13_receptor_tyrosine_")
    classes = [f"Invasive ductal carcinoma, type {label}" for label in labels]
    sizes = {"top": 3, "folds": 2, "repeats": 2, "random_sets": 3, "jobs": 1}
    result = find_far_models(
        table, classes, model="linear", score="balanced", ban=table.columns[0], **sizes
    )
    assert unreadable(open_report(result, viewport={"width": 375, "height": 700})) == []


def test_one_control_with_no_signal_still_draws(open_report, odd_table):
    table, labels = odd_table
    sizes = {"far": 0, "folds": 2, "repeats": 1, "random_sets": 0}
    page = open_report(find_far_models(table, sorted(labels), model="linear", jobs=1, **sizes))
    expect(page.locator(".answer b")).to_have_text("No answer.")
    assert not {"curve", "twins", "lists", "compare", "patients"} & set(figures(page))
