"""report.html, opened from disk with no network."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from precompute.far.output import write_folder
from precompute.formats.report import BUNDLE, PLACEHOLDER
from sitegen.report import bundle_report


@pytest.fixture
def open_report(new_page, tmp_path):
    def visit(result, **options):
        write_folder(tmp_path, result, "planted", 1, "cpu")
        page = new_page(offline=True, **options)
        page.goto((tmp_path / "report.html").as_uri())
        expect(page.locator(".conclusion p")).to_have_text(result.conclusion)
        return page

    return visit


def test_the_bundle_is_fresh():
    built = bundle_report(Path(__file__).parents[2])
    fresh = built == BUNDLE.read_text("utf-8")
    assert fresh, "The report's sources have changed. Run `python -m sitegen.report`."
    assert built.count(PLACEHOLDER) == 1


def test_names_stay_text_on_the_page_and_in_the_files(open_report, necessary, saved_csv):
    page = open_report(necessary)
    assert sorted(page.locator(".core .label").all_text_contents()) == sorted(
        ["<b>x</b>", "=1+1", "</script>*a* [b](c)"]
    )
    assert set(page.locator(".legend .swatch").all_text_contents()) == {"<i>yes</i>", "@no"}
    assert "'=1+1" in [row["feature"] for row in saved_csv(page.locator(".far-ranks"))]
    assert "'@no" in [row["label"] for row in saved_csv(page.locator(".far-patients"))]
    assert "'@no" in saved_csv(page.locator(".far-patients"), ".left caption button")[0]

    page.get_by_role("searchbox").fill("<B>")
    expect(page).to_have_url(re.compile("feature=%3Cb%3Ex"))
    page.reload()
    expect(page.locator(".subject")).to_have_text("<b>x</b>")
    expect(page.locator(".answer")).to_contain_text("does not prove that <b>x</b> is needed")


@pytest.mark.parametrize(("width", "scheme"), [(375, "light"), (1366, "dark")])
def test_it_is_for_everyone(open_report, necessary, check_access, width, scheme):
    page = open_report(necessary, viewport={"width": width, "height": 700}, color_scheme=scheme)
    check_access(page)


def test_one_control_with_no_signal_still_draws(open_report, necessary):
    bare = {"models": necessary.models[:1], "curve": necessary.curve[:1], "has_signal": False}
    page = open_report(necessary.model_copy(update=bare))
    expect(page.locator(".answer b")).to_have_text("No answer.")
    expect(page.locator(".far-curve, .far-twins, .far-lists")).to_have_count(0)
