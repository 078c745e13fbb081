"""Every page works for everyone: axe-core, light and dark, and no sideways scroll on a phone."""

from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PAGES = ["", "story/", "seeds/", "far-models/", "teach/", "lab/", "lab/?exercise=1&embed=1"]
PANELS = [f"lab/?panel={name}" for name in ("inside", "compare", "overlay", "hunt", "split")]


@pytest.mark.parametrize("path", PAGES + PANELS)
@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 375)])
def test_nothing_serious_and_no_sideways_scroll(new_page, site_url, path, scheme, width):
    viewport = {"width": width, "height": 700}
    page = new_page(color_scheme=scheme, viewport=viewport, reduced_motion="reduce")
    page.route("**/assets/python/*", lambda route: None)
    page.goto(site_url + path)
    if path in PANELS:
        page.locator(".dot").first.wait_for()
    page.evaluate("document.querySelectorAll('details').forEach((d) => { d.open = true })")
    page.add_script_tag(path=AXE)
    found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    serious = [
        (rule["id"], [node["html"][:150] for node in rule["nodes"][:3]])
        for rule in found
        if rule["impact"] in ("serious", "critical")
    ]
    assert not serious
    assert page.evaluate("document.documentElement.scrollWidth") <= width
