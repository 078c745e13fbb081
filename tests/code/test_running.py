"""The code page in Chromium: running, the examples, the exercises and going wrong."""

import io
import subprocess
import sys
from textwrap import dedent

import pandas as pd
import pytest
from playwright.sync_api import expect

from sitegen.code import library, measure
from tests.harness.code_page import CodePage

PLAIN = library.original()


def test_every_example_gives_its_stored_score(code, check_access):
    stored = measure.measured()
    code.open("seeds=2&workers=1").run()
    assert code.scores().to_dict("list") == {
        version: pytest.approx(stored["original"][:2], abs=0.002)
        for version in ("original", "yours")
    }
    expect(code.page.locator(".comparison-verdict")).to_have_text(
        "These seeds cannot tell your version from the original."
    )
    expect(code.page.locator(".cm-changed")).to_have_count(0)
    expect(code.page.locator(".code-swarm circle")).to_have_count(4)
    expect(code.page.locator(".code-pictures .fitted")).to_have_count(6)
    check_access(code.page)

    code.page.get_by_label("Seeds", exact=True).fill("1")
    expect(code.page.get_by_text("from before your last change")).to_be_visible()
    for name, example in library.examples().items():
        code.button(example.title).click()
        expect(code.page.locator(".cm-changed").first).to_be_attached()
        assert code.run().scores().yours[1] == pytest.approx(stored[name][0], abs=0.002), name
        assert f"example={name}" in code.page.url


def test_each_exercise_fails_as_it_is_given_and_passes_with_its_model_answer(code):
    code.open("workers=2")
    for name, exercise in library.exercises().items():
        code.button(exercise.title.format(neurons="3 neurons")).click()
        if name == "reliable":  # as it is given, it fails only after every seed has been trained
            code.write(PLAIN.replace("    weights = [", "    neurons = 8\n    weights = ["))
        for outcome in "Not yet.", "Solved.":
            code.button("Run").click()
            expect(code.said).to_contain_text(outcome, timeout=240_000)
            code.button("Stop").dispatch_event("click")
            if outcome != "Solved.":
                code.page.get_by_text("Hint", exact=True).click()
                code.button("Show a model answer").click()
                expect(code.said).to_have_count(0)


@pytest.mark.slow
def test_the_original_is_not_reliable_and_agrees_with_the_kernel(code):
    code.open("exercise=reliable").run()
    expect(code.said).to_contain_text("Not yet.")
    gaps = [code.scores().diff(axis=1).yours.abs()]
    for neurons in 2, 5, 8:
        gaps.append(code.open(f"neurons={neurons}").run().scores().diff(axis=1).yours.abs())
    gaps = pd.concat(gaps)
    print(f"{(gaps <= 0.002).sum()} of {len(gaps)} agree; the widest gap is {gaps.max()}")
    assert (gaps <= 0.002).mean() >= 0.95


def test_the_page_carries_on_after_an_error_an_endless_loop_and_a_crash(code):
    code.open("seeds=2&epochs=2&workers=1")
    code.write(PLAIN.replace("W1.T", "W1")).run().until("error")
    expect(code.said).to_contain_text("line 12, in forward")
    expect(code.said).to_contain_text("shapes do not fit")
    expect(code.page.locator(".cm-faulty")).to_contain_text("x @ W1 + b1")

    code.write(PLAIN.replace("forward(weights, points)", "forwards(weights, points)")).run()
    expect(code.page.locator(".cm-faulty")).to_be_in_viewport()  # the file's last line
    expect(code.said).to_be_in_viewport()

    code.write(PLAIN.replace("rate * m_hat", "np.inf * m_hat")).run().until("error")
    expect(code.said).to_contain_text("NaN")
    expect(code.page.locator(".cm-faulty")).to_have_count(0)

    code.write("while True:\n    print('<b>again</b>')").button("Run").dblclick()
    expect(code.printed).to_contain_text("<b>again</b>")
    expect(code.printed).to_contain_text("not shown")
    code.button("Stop").press("Enter")
    expect(code.until("idle").button("Stop")).to_be_focused()

    code.write("import os\nos._exit(1)").run().until("error")
    expect(code.said).to_contain_text("Python crashed")

    own = """
        import collections, dataclasses, fractions, itertools, math, random, statistics, traceback
        import numpy as np

        @dataclasses.dataclass
        class Line:
            weights: np.ndarray

            def __call__(self, points):
                return points @ self.weights > 0

        def train(x, y, seed):
            np.testing.assert_array_less(x, 10)
            print(statistics.mean([1, 3]), np.fft.fft([1, 1])[0].real, np.median([0, 2]))
            return Line(np.linalg.lstsq(x, y - 0.5)[0])
    """
    code.write(dedent(own)).run().until("done")
    expect(code.printed).to_contain_text("2 2.0 1.0")
    assert code.scores().yours.between(0.6, 0.9).all()


def test_the_script_gives_the_pages_scores_with_numpy_alone(code, tmp_path):
    code.open("example=tanh&shape=corners&gap=4,6&rows=200&noise=0.1&epochs=5&seeds=2&workers=1")
    for boundary in "corners", "step":
        code.page.get_by_label("Boundary").select_option(label=boundary)
        expected = code.run().scores().yours
        script = tmp_path / "your_code.py"
        script.write_bytes(code.download("Download script").read_bytes())
        assert "pywasm" not in script.read_text("utf-8")
        printed = subprocess.check_output([sys.executable, "-I", script], text=True, cwd=tmp_path)
        assert list(pd.read_csv(io.StringIO(printed)).f1) == pytest.approx(list(expected))


def test_bad_settings_are_named_and_do_not_run(code):
    code.open("neurons=0&knots=1,2&example=%3Cb%3E&seeds=1&workers=1")
    expect(code.page.locator(".code-notice")).to_contain_text(
        ["from 1 to 64", "2 to 100 knots", "<b>"]
    )
    code.until("idle").page.get_by_label("Epochs").fill("many")
    code.button("Run").click()
    expect(code.page.get_by_label("Epochs")).to_be_focused()
    expect(code.button("Stop")).to_be_disabled()


def test_a_failed_download_can_be_tried_again(new_page, site_url):
    code = CodePage(new_page(failed_requests=True), site_url)
    code.page.route("**/rest.zip-*", lambda route: route.abort())
    code.open("seeds=1&epochs=1&workers=1").until("error")
    expect(code.said).to_contain_text("could not be downloaded")
    code.page.unroute("**/rest.zip-*")
    code.run().until("done")
