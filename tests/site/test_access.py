"""Every page works for everyone: light and dark, on a phone, and with no Python."""

import gzip
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.harness.figures import until_drawn

SOURCES = sorted((Path(__file__).parents[2] / "site/pages").glob("*.md"))
PAGES = ["" if path.stem == "index" else f"{path.stem}/" for path in SOURCES]
STATES = ["story/?page=3", "story/?page=9", "lab/?exercise=1&embed=1"]
PANELS = [f"lab/?panel={name}" for name in ("inside", "compare", "overlay", "hunt", "split")]


@pytest.fixture
def without_python(new_page):
    def make(**options):
        page = new_page(reduced_motion="reduce", **options)
        page.route("**/assets/python/*", lambda route: None)
        return page

    return make


@pytest.mark.parametrize("path", PAGES + STATES + PANELS)
@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 375)])
def test_it_is_accessible(without_python, check_access, site_url, path, scheme, width):
    page = without_python(color_scheme=scheme, viewport={"width": width, "height": 700})
    page.goto(site_url + path)
    if path in ["lab/", *PANELS]:
        page.locator(".dot").first.wait_for()
    until_drawn(page)
    page.evaluate("document.querySelectorAll('details').forEach((d) => { d.open = true })")
    check_access(page)


@pytest.mark.parametrize("path", ["", "story/?page=3", "seeds/", "lab/"])
def test_fits_are_drawn_from_under_a_megabyte(without_python, site_url, path):
    page, responses = without_python(), []
    page.on("response", lambda response: responses.append(response))
    page.goto(site_url + path)
    expect(page.locator("svg.square[role=img] .fitted").first).to_be_attached()
    page.evaluate("document.fonts.ready")
    files = {response.url: response.body() for response in responses}
    assert sum(len(gzip.compress(content, 6)) for content in files.values()) < 1_000_000
