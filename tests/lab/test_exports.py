"""What leaves the lab, and the tables that come in."""

import io
import json
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from pywasm import boundary_data

FEW = "neurons=5&seeds=7&epochs=8&workers=1"


def printed_f1(source, capsys):
    exec(source, {})
    return float(capsys.readouterr().out.split()[-1])


def choose_table(lab, text, name="mine.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    lab.page.locator(".boundary input[type=file]").set_input_files(file)


@pytest.mark.parametrize(
    "data",
    ["knots=-8,-5;1,5;10,-5&rate=0.02&betas=0,0.99", "shape=spiral&rows=900&noise=0.1&order=3"],
)
def test_the_script_and_the_notebook_reproduce_the_fit(lab, capsys, data):
    [f1] = lab.open(f"{data}&{FEW}&run=1").until("done").fits().f1
    script = lab.download("Download PyTorch script").read_text()
    assert printed_f1(script, capsys) == pytest.approx(f1, abs=0.002)
    cells = json.loads(lab.download("Notebook (.ipynb)").read_text())["cells"]
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    assert printed_f1(code, capsys) == pytest.approx(f1, abs=0.002)


def test_points_pictures_and_the_page_to_hand_in(lab):
    fits = lab.open(f"knots=-10,-5;1,5;10,-5&{FEW}&run=1").until("done").fits()
    points = pd.read_csv(lab.download("Test data (.csv)"))
    test = boundary_data([(-10, -5), (1, 5), (10, -5)]).test
    assert (points[["x", "y"]].to_numpy("f4") == test.points).all()
    assert (points.label == test.labels).all()

    svg = lab.download("SVG of the fit").read_text()
    assert ElementTree.fromstring(svg).tag.endswith("svg")
    assert "fill:rgb(252, 223, 184)" in svg
    assert lab.download("PNG of the fit").read_bytes().startswith(b"\x89PNG")

    lab.press("Hand in")
    expect(lab.page.locator("dialog dl")).to_contain_text(f"{fits.f1[0]:.3f}")
    assert lab.page.pdf(format="A4").count(b"/Type /Page\n") == 1
    lab.page.goto(lab.page.locator(".reproduce a").get_attribute("href"))
    assert lab.until("done").fits().equals(fits)


def test_a_students_own_table(lab, capsys):
    mass, length = np.random.default_rng(0).normal(size=(2, 300))
    label = np.where(length > abs(mass) - 0.8, "=1+1", "<b>x</b>")
    table = pd.DataFrame(
        {"id": range(300), "mass": mass * 4e6, "length": length / 1e3, "kind": label}
    )
    lines = ["My survey;;;", "", *table.to_csv(sep=";", decimal=",", index=False).splitlines()]
    lines[9] = "6;heavy;0,001;=1+1"

    lab.open("neurons=6&seeds=1&epochs=100&workers=1").until_workers(1)
    lab.unfold("Noise, sample size, your own data")
    requests = []
    lab.page.on("request", lambda request: requests.append(request.url))
    choose_table(lab, "\r\n".join(lines))
    expect(lab.page.locator("dialog")).to_contain_text("Line 10: “mass” is “heavy”, not a number.")
    lab.button("Leave out 1 bad row and use 299 rows").click()
    fits = lab.fit().fits()
    assert fits.accuracy[0] > 0.9
    assert set(requests) <= {f"{lab.site}favicon.svg"}
    expect(lab.page.locator(".boundary .legend")).to_contain_text("<b>x</b>")
    script = lab.download("Download PyTorch script").read_text()
    assert printed_f1(script, capsys) == pytest.approx(fits.f1[0], abs=0.002)

    exported = pd.read_csv(io.BytesIO(lab.download("Training data (.csv)").read_bytes()))
    assert set(exported.label) == {"'=1+1", "<b>x</b>"}
    assert abs(exported.mass.to_numpy()[:, None] - table.mass.to_numpy()).min(axis=1).max() < 2

    lab.page.reload()
    assert lab.fits().equals(fits)
    choose_table(lab, "x,y,label\n" + "1,2,a\n" * 100_001)
    expect(lab.notice).to_contain_text("over 100,000 rows")
