"""A teacher can run both lessons from the plan's links alone."""

import io
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml
from playwright.sync_api import expect
from pypdf import PdfReader

from sitegen.site import build
from tests.harness.lab_page import LabPage

ANSWER = "Only the starting weights and the order"
LAB_STEPS = {  # and the panel that each opens
    "Now go bigger": "overlay",
    "Why did that seed fail?": "inside",
    "The start, or the shuffling?": "split",
    "Hunt for a small net": "hunt",
    "Find a different fit": "far",
    "Make a hole of your own": "far",
}


@pytest.fixture
def teach(new_page, site_url):
    page = new_page()
    page.goto(f"{site_url}teach/")
    return page


def follow(teach, site_url, step):
    teach.locator(".plan").get_by_role("link", name=step).click()
    return LabPage(teach, site_url)


def printed(page):
    """The text of a real PDF. Like printing, making one fires beforeprint and afterprint."""
    return " ".join(
        " ".join(p.extract_text() for p in PdfReader(io.BytesIO(page.pdf())).pages).split()
    )


def test_each_plan_fills_the_lesson_and_each_step_has_a_code(teach):
    expect(teach.locator(".plan li:last-child .clock")).to_contain_text(["–50 min"] * 2)
    expect(teach.locator(".plan .qr:has(svg)")).to_have_count(teach.locator(".plan li").count())


@pytest.mark.parametrize("step", LAB_STEPS)
def test_a_step_in_the_lab(teach, site_url, course, grid, step):
    link = teach.locator(".plan").get_by_role("link", name=step).get_attribute("href")
    asked = {name: value for name, [value] in parse_qs(urlsplit(link).query).items()}
    lab = follow(teach, site_url, step)
    if "run" not in asked:
        assert lab.fits().precomputed.all()
    else:
        fits = lab.until("done").fits()
        if asked["run"] == "1" and "seeds" in asked:
            assert set(map(str, fits.seed)) == set(asked["seeds"].split(","))
            both = fits.merge(grid[grid.boundary == course.story.boundary], on=["neurons", "seed"])
            assert both.f1_x.tolist() == pytest.approx(both.f1_y.tolist(), abs=0.005)
        assert (fits.kind == "far").sum() == int(asked.get("far", 0))
    expect(teach.locator(f".panel.{LAB_STEPS[step]} svg").first).to_be_visible()


def test_the_struggle_hides_its_seed_and_is_not_won_with_one_click(teach, site_url):
    seed = teach.locator(".sheet li").first.inner_text().split("from seed ")[1].split(",")[0]
    lab = follow(teach, site_url, "Let them struggle").fit()
    assert seed not in teach.url + teach.locator("#lab").inner_text()
    expect(teach.locator("#lab")).not_to_contain_text("Solved")
    # Another rate is as good as another seed: doubling it would solve the task.
    expect(teach.locator("#lab .field span")).to_have_text(["Epochs"])
    assert float(lab.page.locator(".selected dd").first.inner_text()) < 0.9


@pytest.mark.slow
def test_a_students_result_reaches_the_class_picture(teach, new_page, site_url):
    student = new_page(permissions=["clipboard-read", "clipboard-write"])
    student.goto(teach.url)
    own = follow(student, site_url, "One fit each")
    own.until("done").button("Copy my result").click()
    lab = follow(teach, site_url, "One picture of the class")
    teach.get_by_role("textbox", name="Paste").fill(
        student.evaluate("navigator.clipboard.readText()")
    )
    lab.button("Show the class").click()
    columns = ["seed", "f1"]
    assert lab.until("done").fits()[columns].equals(own.fits()[columns])


def test_answers_are_printed_only_when_asked_for(teach):
    teach.evaluate("window.print = () => {}; 0")  # a headless browser has no dialog
    teach.locator(".answer summary").first.click()
    assert ANSWER not in printed(teach)  # Ctrl+P, with an answer open
    for button, answered in ("Print with answers", True), ("Print the exercises", False):
        teach.get_by_role("button", name=button).click()
        text = printed(teach)
        assert "Write down each F1" in text and "Lesson one" not in text
        assert (ANSWER in text) is answered


def test_the_exercise_on_choosing_has_a_different_winner_in_each_column(teach):
    rows = [row.split() for row in teach.locator(".sheet tbody tr").all_inner_texts()]
    on_validation, on_test = (max(rows, key=lambda row: row[column]) for column in (1, 2))
    assert on_validation != on_test


def test_two_tabs_keep_each_others_poll_counts(teach):
    other = teach.context.new_page()
    other.goto(teach.url)
    teach.get_by_label("Before: identical").press_sequentially("15")
    other.get_by_label("Before: very close").press_sequentially("5")
    expect(teach.locator(".question").first).to_contain_text("75%")
    teach.reload()
    teach.get_by_role("button", name="Reset the counts").click()
    expect(other.get_by_label("Before: identical")).to_have_value("")
    teach.get_by_role("button", name="Undo the reset").click()
    expect(other.locator(".question").first).to_contain_text("25%")


def test_the_embed_code_frames_the_lab(teach):
    teach.route("**/assets/python/*", lambda route: None)
    teach.set_content(teach.get_by_label("HTML to embed the lab").input_value())
    frame = teach.frame_locator("iframe")
    expect(frame.locator(".dot").first).to_be_attached()
    expect(frame.locator(".masthead")).to_be_hidden()


def test_answers_can_be_left_out_of_the_build(public, course, tmp_path):
    settings = yaml.safe_load(course.path.read_text()) | {"teach": {"answers": False}}
    (tmp_path / "course.yml").write_text(yaml.dump(settings, sort_keys=False))
    build(tmp_path / "out", tmp_path / "course.yml")
    assert ANSWER in (public / "teach/index.html").read_text()
    assert ANSWER not in (tmp_path / "out/teach/index.html").read_text()
