"""The whole job of the chapter: draw, fit, select, download."""

import base64
import json
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import f1_score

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
    lab = new_lab(python=False, viewport={"width": 1366, "height": 768}).open()
    expect(lab.dots).to_have_count(len(course.lab.neurons) * course.lab.replicates)
    expect(lab.page.locator(".fits .badge")).to_have_text("Precomputed")
    parts = ".squiggler", ".swarm", ".selected svg.square", ".thumbnails", ".further"
    for part in *parts, "text=Fit models", "text=Find a different fit":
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


def test_on_a_phone_one_tap_after_typing_fits_and_the_result_follows(new_lab):
    lab = new_lab(viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True)
    lab.open("neurons=3&replicates=2&epochs=5").type("Training points", "200")
    lab.button("Fit models").tap()
    lab.until("done")
    for part in ".progress", ".swarm":
        expect(lab.page.locator(part)).to_be_in_viewport(ratio=1)
    assert lab.fits().rows.tolist() == [200, 200]


def test_unfolding_the_settings_leaves_their_summary_under_the_pointer(new_lab):
    lab = new_lab(python=False).open()
    summary = lab.page.locator("summary", has_text="More settings")
    folded = summary.bounding_box()
    summary.click(position={"x": 20, "y": 10})
    expect(lab.page.get_by_label("Epochs")).to_be_visible()
    assert summary.bounding_box() == folded


def test_training_and_validation_scores_stand_beside_the_test_score(lab):
    page = lab.open(f"{SMALL_RUN}&rows=40&noise=0.2&workers=1&run=1").until("done").page
    drawn = page.locator(".boundary .dots path")
    expect(drawn).to_have_count(2)
    assert sum(path.get_attribute("d").count("M") for path in drawn.all()) == 40

    data = pywasm.boundary_data(TENT, rows=40, noise=0.2)
    weights = json.loads(lab.download("Save lab").read_text())["shelves"][0]["fits"]
    fit = next(fit for fit in weights if (fit["neurons"], fit["seed"]) == (2, 1))
    flat = np.frombuffer(base64.b64decode(fit["weights"]), np.float32)
    expected = []
    for sample in data.train, data.validation, data.test:
        hidden = np.maximum(sample.points @ flat[:4].reshape(2, 2).T + flat[4:6], 0)
        expected.append(f1_score(sample.labels, hidden @ flat[6:8] + flat[8] > 0))
    lab.button("Table").click()
    rows = [row.split("\t") for row in page.locator(".fits tbody tr").all_inner_texts()]
    [row] = [row for row in rows if row[:2] == ["1", "2"]]
    assert list(map(float, row[2:])) == pytest.approx(expected, abs=0.0003)

    page.get_by_label("Points to score on").select_option("train")
    expect(page.locator(".swarm")).to_contain_text("F1 on the training points")
    lab.button("Better, or lucky?").click()
    expect(page.locator(".panel")).to_contain_text("Training F1")
