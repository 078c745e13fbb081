import re

import pytest
from playwright.sync_api import expect

TENT = "knots=-10,-8;0,6;10,-8"
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}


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
    page = new_lab(python=False, **PHONE).open(TENT).page
    middle = centre(page.locator(".squiggler"))
    page.touchscreen.tap(**middle)
    expect(page.locator(".knot")).to_have_count(4)
    touch = {"type": "touchStart", "touchPoints": [middle]}
    page.context.new_cdp_session(page).send("Input.dispatchTouchEvent", touch)
    expect(page.locator(".knot")).to_have_count(3)


def test_a_swipe_scrolls_the_page_and_a_knot_follows_a_finger(new_lab):
    page = new_lab(python=False, **PHONE).open(TENT).page
    session = page.context.new_cdp_session(page)

    def slide(x, y, by):
        steps = [("touchMove", [{"x": x, "y": y + by * step / 5}]) for step in range(1, 6)]
        for kind, points in [("touchStart", [{"x": x, "y": y}]), *steps, ("touchEnd", [])]:
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    slide(**centre(page.locator(".knot").nth(1)), by=-300)
    expect_knots(page, "-10,-8;0,10;10,-8")
    assert page.evaluate("scrollY") == 0
    slide(**centre(page.locator(".squiggler")), by=-120)
    page.wait_for_function("scrollY > 0")
    expect(page.locator(".knot")).to_have_count(3)


def test_ctrl_z_undoes_a_click(page):
    page.locator(".squiggler").click()
    expect(page.locator(".knot")).to_have_count(4)
    page.keyboard.press("Control+z")
    expect(page.locator(".knot")).to_have_count(3)


def test_fits_are_never_shown_against_another_boundary(new_lab):
    lab = new_lab(python=False).open()
    expect(lab.dots.first).to_be_attached()
    lab.page.locator(".knot").nth(1).press("ArrowUp")
    expect(lab.dots).to_have_count(0)
    expect(lab.page.locator(".selected .region-a")).to_have_count(0)
    lab.page.locator(".knot").nth(1).press("ArrowUp")
    expect(lab.notice).to_contain_text("40 fits on zigzag are hidden")
    lab.button("Go back to it").click()
    expect(lab.dots.first).to_be_attached()


def test_every_card_has_help(page):
    cards = page.locator("#lab .card:has(> .help)").all()
    assert len(cards) >= 5
    for card in cards:
        card.locator(".help-button").click()
        expect(card.locator(".help")).to_be_visible()
