"""Gaps and far fits in the lab, as a student uses them."""

import numpy as np
import pytest
from playwright.sync_api import expect

from pywasm import Push, Trainer, disagreement, numbers, score
from pywasm.shapes import shape_data
from tests.harness.lab_page import LabPage

SMALL = "neurons=8&seeds=1,2,3&rows=1000&epochs=100&workers=1"


def find(lab, count):
    """Press the button by keyboard, and wait for the verdict on that many far fits."""
    lab.button("Find a different fit").press("Enter")
    status = lab.page.locator(".far-panel").get_by_role("status")
    expect(status).to_contain_text(f"Far fit {count} scores")
    return status


def percentages(row):
    return [float(text.split()[-1].rstrip("%")) for text in row.locator("td").all_inner_texts()]


def test_on_a_phone_far_fits_tie_until_the_hole_is_filled(new_page, site_url, check_access):
    page = new_page(viewport={"width": 375, "height": 700})
    lab = LabPage(page, site_url).open(f"shape=corners&{SMALL}")
    find(lab, 1)
    expect(find(lab, 2)).to_contain_text("Just as accurate, and different.")
    lab.button("Fill the hole").press("Enter")
    expect(page.locator(".far-table")).to_contain_text("In the hole")

    data, far = shape_data("corners", 1000), []
    trainer = Trainer(data.train, [8], [1, 2, 3])
    trainer.advance(100)
    [ordinary] = trainer.networks()
    fits = lab.fits()
    for seed in sorted(fits.seed[fits.kind == "far"]):
        trainer = Trainer(data.train, [8], [seed], push=Push(ordinary, far))
        trainer.advance(100)
        far = [*far, trainer.networks()[0][0]]
    rows = page.locator(".far-table tbody tr")
    for place, fit in enumerate(far, 1):
        scores = [score(fit, sample).accuracy for sample in (data.test, data.hole)]
        expected = 100 * np.array([*scores, disagreement([fit], ordinary).mean()])
        assert percentages(rows.nth(place)) == pytest.approx(expected, abs=1.5)
    two_seeds = disagreement(ordinary, ordinary).sum() / 6
    expect(rows.first.locator(".apart")).to_have_text(numbers.percent(two_seeds))

    for key in ["ArrowLeft", "ArrowDown"] * 7:
        page.locator(".far-map").press(key)
    expect(rows.locator("td:last-child")).to_have_text(["3 purple", "purple", "purple"])
    check_access(page)


def test_with_no_hole_the_lab_says_what_it_found(new_page, site_url):
    lab = LabPage(new_page(), site_url).open(f"knots=-10,-8;0,6;10,-8&panel=far&{SMALL}")
    push = lab.page.get_by_role("slider", name="Push", exact=True)
    push.press("Home")
    expect(find(lab, 1)).to_contain_text("Just as accurate, but not very different.")
    push.press("End")
    expect(find(lab, 2)).to_contain_text("It differs only by being worse.")
    expect(lab.page.locator(".far-table small")).to_have_text(["push 0.01", "push 10"])
    expect(lab.button("Fill the hole")).to_have_count(0)


def test_a_gap_is_dragged_out_moved_by_keyboard_and_undone(new_page, site_url):
    page = new_page()
    lab = LabPage(page, site_url).open("workers=1")
    editor, box = page.locator(".gap-editor"), page.locator(".gap-strip").bounding_box()

    def drag(start, end):
        left, right = (box["x"] + box["width"] * (x + 10) / 20 for x in (start, end))
        page.mouse.move(left, box["y"] + 10)
        page.mouse.down()
        page.mouse.move(right, box["y"] + 10, steps=5)
        page.mouse.up()

    drag(3, -2)
    expect(editor).to_contain_text("x = −2 to 3")
    drag(0, 9)  # the whole gap moves, as far as the square's side
    expect(editor).to_contain_text("x = 5 to 10")
    drag(5, 10.5)  # one side cannot pass the other
    expect(editor).to_contain_text("x = 9.5 to 10")
    lab.button("Undo").click()
    expect(editor).to_contain_text("x = 5 to 10")

    page.get_by_role("slider", name="The gap's left side").press("Delete")
    expect(editor.get_by_role("button", name="cut a gap")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("slider", name="The gap's left side")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(editor).to_contain_text("x = −4.5 to 4")
    page.wait_for_url("**gap=-4.5,4*")
