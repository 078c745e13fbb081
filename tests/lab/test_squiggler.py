import re

import pytest
from playwright.sync_api import expect

TENT = "knots=-10,-8;0,6;10,-8"


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def expect_knots(page, knots):
    expect(page).to_have_url(re.compile(f"knots={knots}&"))


@pytest.fixture
def page(new_lab):
    return new_lab(python=False).open(TENT).page


def test_a_drag_stays_in_the_square_and_is_undone_in_one_step(page):
    page.mouse.move(**centre(page.locator(".knot").nth(1)))
    page.mouse.down()
    page.mouse.move(900, 1, steps=5)
    page.mouse.up()
    expect_knots(page, "-10,-8;9.99,10;10,-8")
    page.get_by_role("button", name="Undo").click()
    expect_knots(page, "-10,-8;0,6;10,-8")


def test_right_click_removes_all_but_two_knots(page):
    page.locator(".knot").nth(1).click(button="right")
    expect_knots(page, "-10,-8;10,-8")
    page.locator(".knot").first.click(button="right")
    expect(page.locator(".notice")).to_contain_text("needs two knots")


def test_the_keyboard_moves_adds_and_removes(page):
    page.locator(".knot").nth(1).focus()
    for key in "ArrowUp", "Shift+ArrowLeft", "n", ".":
        page.keyboard.press(key)
    expect_knots(page, "-10,-8;-1,6.25;10,-8")
    page.keyboard.press("Enter")
    expect(page.locator(".knot").nth(2)).to_be_focused()
    page.keyboard.press("Delete")
    expect(page.locator(".knot")).to_have_count(3)


def test_a_tap_adds_and_a_long_touch_removes(new_lab):
    phone = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
    page = new_lab(python=False, **phone).open(TENT).page
    middle = centre(page.locator(".squiggler"))
    page.touchscreen.tap(**middle)
    expect(page.locator(".knot")).to_have_count(4)
    touch = {"type": "touchStart", "touchPoints": [middle]}
    page.context.new_cdp_session(page).send("Input.dispatchTouchEvent", touch)
    expect(page.locator(".knot")).to_have_count(3)


def test_fits_are_never_shown_against_another_boundary(new_lab):
    lab = new_lab(python=False).open()
    expect(lab.dots.first).to_be_attached()
    lab.page.locator(".knot").nth(1).press("ArrowUp")
    expect(lab.dots).to_have_count(0)
    expect(lab.page.locator(".selected .region-a")).to_have_count(0)
    lab.button("Undo").click()
    expect(lab.dots.first).to_be_attached()


def test_every_card_has_help(page):
    cards = page.locator("section .card").all()
    assert len(cards) >= 5
    for card in cards:
        card.locator(".help-button").click()
        expect(card.locator(".help")).to_be_visible()
