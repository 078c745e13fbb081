"""A teacher can run both lessons from the plan's links alone."""

from urllib.parse import parse_qs, urlsplit

import pytest
import yaml
from playwright.sync_api import expect

from sitegen.site import build
from tests.harness.lab_page import LabPage


def test_every_step_of_both_plans(new_page, site_url, course, grid):
    lab = LabPage(new_page(), site_url)
    page = lab.page
    page.goto(f"{site_url}teach/")
    for plan in page.locator(".plan").all():
        expect(plan.locator(".clock").last).to_contain_text("–50 min")
    stored = grid[grid.boundary == course.story.boundary]

    for address in page.locator(".plan a").evaluate_all("all => all.map((a) => a.href)"):
        parts = urlsplit(address)
        asked = {name: value for name, [value] in parse_qs(parts.query).items()}
        page.goto(address)
        if not parts.path.endswith("/lab/"):
            expect(page.locator(f"#{parts.fragment}" if parts.fragment else "h1")).to_be_attached()
            continue

        if "exercise" in asked:
            expect(lab.button("Download PyTorch script")).to_be_disabled()
            expect(page.locator(".fits")).to_be_hidden()
            lab.fit()
            expect(page.locator(".selected h3")).to_contain_text(f"seed {asked['seeds']}")
            assert float(page.locator(".selected dd").first.inner_text()) < course.lesson.good_f1
        elif "run" in asked:
            fits = lab.until("done").fits()
            if asked["run"] == "1":
                assert set(map(str, fits.seed)) == set(asked["seeds"].split(","))
                both = fits.merge(stored, on=["neurons", "seed"])
                assert both.f1_x.tolist() == pytest.approx(both.f1_y.tolist(), abs=0.005)
        else:
            assert lab.fits().precomputed.all()
        if "panel" in asked:
            expect(page.locator(f".panel.{asked['panel']} svg").first).to_be_visible()


def test_the_poll_the_printout_and_the_embed(new_page, site_url):
    page = new_page()
    page.route("**/assets/python/*", lambda route: None)
    page.goto(f"{site_url}teach/")
    page.get_by_label("Before: identical").fill("15")
    page.get_by_label("Before: very close").fill("5")
    page.reload()
    expect(page.locator(".question").first).to_contain_text("75%")

    page.evaluate("window.print = () => {}; 0")
    page.get_by_role("button", name="Print the exercises").click()
    page.emulate_media(media="print")
    expect(page.locator(".sheet li").first).to_be_visible()
    expect(page.locator(".plan:visible, .answer:visible")).to_have_count(0)
    page.emulate_media(media="screen")

    page.set_content(page.get_by_label("HTML to embed the lab").input_value())
    frame = page.frame_locator("iframe")
    expect(frame.locator(".dot").first).to_be_attached()
    expect(frame.locator(".masthead")).to_be_hidden()


def test_answers_can_be_left_out_of_the_build(public, course, tmp_path):
    settings = yaml.safe_load(course.path.read_text()) | {"teach": {"answers": False}}
    (tmp_path / "course.yml").write_text(yaml.dump(settings, sort_keys=False))
    build(tmp_path / "out", tmp_path / "course.yml")
    answer = "Only the starting weights and the order"
    assert answer in (public / "teach/index.html").read_text()
    assert answer not in (tmp_path / "out/teach/index.html").read_text()
