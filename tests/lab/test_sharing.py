"""An address gives the very fits that were on show, in another browser."""

import base64
import re

import pytest
from playwright.sync_api import expect

import pywasm

TENT = [(-10, -8), (0, 6), (10, -8)]
KNOTS = "knots=-10,-8;0,6;10,-8"


def follow(reader, address):
    return reader.open(f"{address.partition('?')[2]}&workers=1").until("done")


def test_the_address_gives_the_same_seeds_and_scores(new_lab):
    lab, reader = new_lab(permissions=["clipboard-read", "clipboard-write"]), new_lab()
    page = lab.open(f"{KNOTS}&neurons=2,4&replicates=3&epochs=5&workers=1").page
    lab.button("Fit models").dblclick()
    fits = lab.until("done").fits()
    assert len(fits) == 6
    expect(page).to_have_url(re.compile(f"seeds={','.join(map(str, fits.seed[:3]))}&.*run=1"))
    assert follow(reader, page.url).fits().equals(fits)

    # The second time: one seed at another rate, and then a far fit.
    lab.type("Seeds", str(fits.seed[0]))
    lab.type("Learning rate", "0.05")
    lab.fit()
    lab.button("Find a different fit").click()
    expect(page.locator(".fits .dot.far:not(.training)")).to_have_count(1)
    lab.until("done").button("Copy link").click()
    expect(lab.button("Copy link")).to_have_text("Copied ✓")
    fits = lab.fits()
    assert len(fits) == 9
    assert follow(reader, page.evaluate("navigator.clipboard.readText()")).fits().equals(fits)

    lab.button("Table").click()
    expect(page.locator(".fits thead")).to_contain_text("Rate")
    page.locator(".fits tbody tr", has_text="0.05").first.get_by_role("button").click()
    expect(page.locator(".selected h3")).to_contain_text("rate 0.05")


def test_far_fits_in_a_plain_link(lab):
    query = "shape=corners&neurons=6&seeds=1,2&epochs=5&far=2&run=1"
    fits = lab.open(f"{query}&workers=1").until("done").fits()
    assert fits.seed.tolist() == [1, 2, 100_002, 100_003]
    expect(lab.page).to_have_url(re.compile(re.escape(f"?{query}") + "$"))


@pytest.mark.parametrize("epoch", [0, 7])
def test_a_link_with_weights_opens_that_very_fit(lab, epoch):
    [fit] = pywasm.fit(
        TENT, 3, [99], epochs=7
    )  # the link claims another seed, so it is not retrained
    weights = base64.urlsafe_b64encode(fit.weights.tobytes()).decode().rstrip("=")
    query = f"{KNOTS}&neurons=3&seeds=5&at={epoch}&weights={weights}&workers=1"
    shown = lab.open(query).until("done").fits()
    assert shown[["seed", "epochs", "precomputed"]].to_numpy().tolist() == [[5, epoch, True]]
    assert shown.f1[0] == pytest.approx(fit.f1, abs=1e-12)
    expect(lab.page.locator(".fits .badge")).to_have_text("From a link")
    expect(lab.page).to_have_url(re.compile(f"fits=.*{weights}"))

    lab.open(query.replace(weights, weights[:-6])).until("error")
    expect(lab.notice).to_contain_text("“weights” part is damaged")


def test_stored_fits_say_when_the_site_was_updated(new_lab):
    lab = new_lab(python=False, failed_requests=True).open()
    expect(lab.dots.first).to_be_attached()
    lab.page.route("**/fits-*", lambda route: route.fulfill(status=404))
    lab.page.get_by_label("Preset").select_option("line tent")
    expect(lab.page.locator(".fits .empty")).to_contain_text("The site was updated")
    expect(lab.page.locator("#site-updated")).to_be_visible()
