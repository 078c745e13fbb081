"""The whole job of the chapter: draw, fit, select, download."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import pywasm

TENT = [(-10, -8), (0, 6), (10, -8)]
SMALL_RUN = "knots=-10,-8;0,6;10,-8&neurons=2,5&seeds=1,2,3&epochs=20"


def test_draw_fit_select_download(lab):
    page = lab.open("neurons=3,8&replicates=3&epochs=15&workers=1").page
    box = page.locator(".squiggler").bounding_box()
    page.mouse.move(box["x"] + 0.8 * box["width"], box["y"] + 0.1 * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + 0.82 * box["width"], box["y"] + 0.2 * box["height"])
    page.mouse.up()
    expect(page.locator(".boundary .legend")).to_contain_text("3 bends")

    fits = lab.fit().fits()
    assert list(fits.columns[:4]) == ["neurons", "seed", "f1", "accuracy"]
    assert fits.neurons.tolist() == [3, 3, 3, 8, 8, 8]
    written = parse_qs(urlsplit(page.url).query)["knots"][0]
    knots = [tuple(map(float, knot.split(","))) for knot in written.split(";")]
    assert len(knots) == 5
    for neurons, row in fits.groupby("neurons"):
        native = pywasm.fit(knots, neurons, row.seed, epochs=15)
        assert row.f1.tolist() == pytest.approx([fit.f1 for fit in native], abs=0.002)

    best = fits[fits.neurons == 8].nlargest(1, "f1").iloc[0]
    page.get_by_role("slider", name="F1 of each fit").focus()
    for key in "ArrowDown", "End":
        page.keyboard.press(key)
    expect(page.locator(".selected h3")).to_have_text(f"8 neurons, seed {best.seed}")
    expect(page.locator(".selected dl")).to_contain_text(f"F1{best.f1:.3f}")

    lab.dots.first.click(force=True)
    expect(page.get_by_role("tooltip")).to_contain_text(page.locator(".selected h3").inner_text())
    assert lab.download("Download GIF").read_bytes().startswith(b"GIF89a")

    lab.button("Table").click()
    lab.button("Seed").click()
    seeds = page.locator(".fits tbody .link").all_inner_texts()
    assert list(map(int, seeds)) == sorted(fits.seed)

    lab.button("Clear").click()
    expect(lab.dots).to_have_count(0)
    lab.button("Bring them back").click()
    expect(lab.dots).to_have_count(6)


def test_pyodide_scores_as_pywasm_does_with_any_number_of_workers(lab):
    one, two = (lab.open(f"{SMALL_RUN}&workers={n}&run=1").until("done").fits() for n in (1, 2))
    assert one.equals(two)
    native = [fit for neurons in (2, 5) for fit in pywasm.fit(TENT, neurons, [1, 2, 3], 20)]
    assert one.f1.tolist() == pytest.approx([fit.f1 for fit in native], abs=0.0005)
    assert one.accuracy.tolist() == pytest.approx([fit.accuracy for fit in native], abs=0.0005)


def test_a_published_fit_is_reproduced_in_the_browser(lab):
    classic = "-10,-10;-8.875,-3.75;-4.21875,-3.75;-0.3125,1.25;5,-5;10,10"
    fits = lab.open(f"knots={classic}&neurons=4&seeds=99551851&run=1").until("done").fits()
    assert fits.f1.tolist() == pytest.approx([0.98144], abs=0.002)


def test_stored_fits_fill_the_first_screen_without_python(new_lab, course, grid):
    lab = new_lab(python=False).open()
    expect(lab.dots).to_have_count(len(course.lab.neurons) * course.lab.replicates)
    expect(lab.page.locator(".fits .badge")).to_have_text("Precomputed")
    for part in ".squiggler", ".swarm", ".selected svg.square", "text=Fit models":
        expect(lab.page.locator(part).first).to_be_in_viewport(ratio=1)

    # The browser's forward pass and counts, against pywasm's.
    shown = lab.fits().merge(grid[grid.boundary == course.lab.boundary], on=["neurons", "seed"])
    assert len(shown) == lab.dots.count()
    assert shown.f1_x.tolist() == pytest.approx(shown.f1_y.tolist(), abs=1e-12)
    assert shown.accuracy_x.tolist() == pytest.approx(shown.accuracy_y.tolist(), abs=1e-12)

    worst = lab.page.locator(".selected h3").inner_text()
    lab.button("Play").click()
    expect(lab.page.locator(".selected h3")).not_to_have_text(worst)
    lab.button("Pause").click()


def test_a_stored_fit_retrains_live_to_the_same_score(lab):
    before = lab.open("workers=1").fits()
    lab.button("Retrain live").click()
    after = lab.until("done").fits()
    assert (~after.precomputed).sum() == 1
    assert after.f1.tolist() == pytest.approx(before.f1.tolist(), abs=0.002)
