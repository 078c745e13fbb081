"""The far-models toy, on the gallery page, as a reader uses it."""

import pytest
from playwright.sync_api import expect

from pywasm import numbers
from sitegen.figures.far_toy import stored_toy


def open_toy(page, site_url):
    page.goto(f"{site_url}gallery/")
    toy = page.locator(".far-toy")
    toy.scroll_into_view_if_needed()
    return toy


def column(toy, number):
    return toy.locator(f"tbody td:nth-of-type({number})")


def test_the_stored_fits_make_the_toys_point():
    toy = stored_toy()
    assert min(toy.far_accuracies) >= max(toy.accuracies) - 0.01
    assert min(toy.far_disagreements) >= max(0.2, 3 * toy.seed_disagreement)


def test_without_python_it_shows_the_stored_fits_with_pywasms_numbers(new_page, site_url):
    page, stored = new_page(failed_requests=True), stored_toy()
    page.context.route("**/assets/python/**", lambda route: route.abort())
    toy = open_toy(page, site_url)
    for _ in stored.far:
        toy.get_by_role("button", name="Find a different fit").dblclick()  # it counts as one
    shares = [stored.seed_disagreement, *stored.far_disagreements]
    expect(column(toy, 2)).to_have_text([numbers.percent(share) for share in shares])
    expect(toy.get_by_role("status")).to_contain_text("Just as accurate, and different.")
    expect(toy).to_contain_text("Python could not be downloaded")
    toy.get_by_role("button", name="Start again").click()
    expect(column(toy, 1)).to_have_count(1)


def test_it_trains_live_and_answers_by_keyboard_on_a_phone(new_page, site_url):
    page = new_page(viewport={"width": 375, "height": 700})
    page.add_init_script("Math.random = () => 0.5")
    toy = open_toy(page, site_url)
    toy.get_by_role("button").focus()
    expect(toy).to_have_attribute("data-python", "ready")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")  # while it trains, this does nothing
    expect(toy).to_contain_text("trained just now")
    expect(toy.get_by_role("status")).to_contain_text("Just as accurate, and different.")
    expect(column(toy, 1)).to_have_count(2)
    assert float(column(toy, 1).last.inner_text()[:-1]) == pytest.approx(100, abs=1)

    page.keyboard.press("Shift+Tab")
    for key in ["ArrowRight", "ArrowUp"] * 6:
        page.keyboard.press(key)
    expect(toy).to_contain_text("Says at (6.0, 6.0)")
    expect(column(toy, 3)).to_have_text(["20 orange", "orange"])
    assert toy.evaluate("toy => toy.scrollWidth <= toy.clientWidth")
