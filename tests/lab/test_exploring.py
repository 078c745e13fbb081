"""The panels under "Go further"."""

import base64
import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from pywasm import Network, boundary_data, score

TENT = [(-10, -8), (0, 6), (10, -8)]
ON_TENT = "knots=-10,-8;0,6;10,-8&workers=1"


def selected_network(lab):
    saved = json.loads(lab.download("Weights (.json)").read_text())
    names = "hidden_weights", "hidden_biases", "output_weights", "output_bias"
    return Network(np.concatenate([saved[name] for name in names], axis=None).astype("f4"))


def test_inside_a_fit(lab):
    lab.open(f"{ON_TENT}&neurons=4&seeds=1&epochs=60&run=1").until("done")
    network, test = selected_network(lab), boundary_data(TENT).test
    lab.button("Look inside").click()
    panel = lab.page.locator(".inside")
    status = panel.get_by_role("status")
    expect(status).to_contain_text(f"F1 {score(network, test).f1:.3f}")

    for neuron, line in enumerate(panel.locator(".formula label").all()):
        line.click()
        without = Network(network.weights.copy())
        without.output_weights[neuron] = 0
        expect(status).to_contain_text(f"F1 {score(without, test).f1:.3f}")
        expect(panel.locator(".diagram .pointed text")).to_have_text(str(neuron + 1))
        needed = score(network, test).f1 - score(without, test).f1 >= 0.002
        assert (line.locator(".badge").inner_text() not in ("dead", "redundant")) == needed
        line.click()

    lab.button("Replay training").click()
    expect(panel.locator(".loss-curve")).to_contain_text("Epoch 60:")
    expect(status).to_contain_text(f"F1 {score(network, test).f1:.3f}")
    panel.get_by_role("slider", name="Epoch").fill("0")
    expect(panel.locator(".loss-curve")).to_contain_text("Epoch 0:")
    assert len(lab.fits()) == 1
    lab.button("Try another seed").click()
    assert len(lab.until("done").fits()) == 2


def test_compare_and_overlay(new_lab, course):
    lab = new_lab(python=False).open()
    for extreme in "worst", "best":
        lab.page.locator(".extremes .thumbnail", has_text=extreme).click()
        lab.button("Pin").click()
    expect(lab.page.locator(".compare")).to_contain_text(re.compile(r"square, and on [1-9]"))
    lab.button("All boundaries").click()
    expect(lab.page.locator(".overlay .overlaid path[d]")).to_have_count(lab.dots.count())
    expect(lab.page.locator(".overlay .overlaid")).to_have_count(len(course.lab.neurons))


def test_the_hunt_chooses_on_validation_points_and_reports_on_test_points(lab):
    lab.open(f"{ON_TENT}&epochs=60&panel=hunt&run=hunt").until("done")
    network, data = selected_network(lab), boundary_data(TENT)
    verdict = lab.page.locator(".hunt").get_by_role("status")
    expect(verdict).to_contain_text(f"its F1 is {score(network, data.test).f1:.3f}")
    expect(verdict).to_contain_text(f"{121 - len(network.weights)} saved")
    winner = lab.page.locator(".hunt .thumbnail[aria-pressed=true]")
    expect(winner).to_have_text(f"{score(network, data.validation).f1:.3f} ✓ match")
    said = verdict.inner_text()
    lab.page.reload()
    expect(verdict).to_have_text(said)


def test_one_of_the_seeds_jobs_is_held_at_a_time(lab):
    lab.open(f"{ON_TENT}&neurons=2&seeds=7&epochs=10&panel=split&run=split").until("done")
    fits = lab.fits()
    same_start, same_order = fits[fits.seed == 7], fits[fits.order_seed == 7]
    assert same_start.order_seed.nunique() == same_order.seed.nunique() == 10
    said = re.findall(r"\d\.\d{3}", lab.page.locator(".split").get_by_role("status").inner_text())
    spreads = [np.ptp(same_start.f1), np.ptp(same_order.f1)]
    assert list(map(float, said)) == pytest.approx(spreads, abs=0.00051)


def test_the_seed_experiment_concludes_from_the_seed_on_show(lab):
    lab.open(f"{ON_TENT}&neurons=2&seeds=7,500&epochs=3&panel=split&run=1").until("done")
    conclusion, said = lab.page.locator(".split").get_by_role("status"), []
    lab.button("Table").click()
    for seed in "7", "500", "7":
        lab.page.locator(".scroller table").get_by_role("button", name=seed, exact=True).click()
        lab.button(f"Run both from seed {seed} at 2 neurons").click()
        expect(conclusion).to_contain_text(f"from seed {seed} at 2 neurons", timeout=60_000)
        said.append(conclusion.inner_text())
        lab.until("done")
    assert said[0] == said[2] != said[1]


def test_a_fit_that_retrains_to_another_end_says_that_rounding_did_it(lab):
    weights = base64.urlsafe_b64encode(np.float32([0, -1, 0, 1, 0]).tobytes()).decode().rstrip("=")
    lab.open(f"{ON_TENT}&neurons=1&seeds=3&epochs=5&weights={weights}&panel=inside")
    lab.button("Replay training").click()
    note = lab.page.locator(".rounding")
    expect(note).to_contain_text("Rounding did it", timeout=60_000)
    given, said = lab.fits().f1[0], note.inner_text()
    lab.button("Retrain live").click()
    expect(lab.notice).to_contain_text(said, timeout=60_000)
    assert f"F1 {lab.fits().f1[0]:.3f}, and not at {given:.3f}" in said
