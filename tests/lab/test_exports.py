"""What leaves the lab, and the tables that come in."""

import base64
import io
import json
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from pywasm import Network, boundary_data, score

FEW = "neurons=5&seeds=7&epochs=8&workers=1"


def printed_f1(source, capsys):
    exec(source, {})
    return float(capsys.readouterr().out.split()[-1])


def choose_table(lab, text, name="mine.csv", encoding="utf-8"):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode(encoding)}
    for folded in lab.page.locator(".boundary details:not([open]) > summary").all():
        folded.click()
    lab.page.locator(".boundary input[type=file]").set_input_files(file)


@pytest.mark.parametrize(
    "data",
    [
        "knots=-8,-5;1,5;10,-5&rate=0.02&betas=0,0.99&gap=-4,4",
        "shape=spiral&rows=900&noise=0.1&order=3",
    ],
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
    # The boundary is 2 px wide on the page, and must grow with the picture.
    png = base64.b64encode(lab.download("PNG of the fit").read_bytes()).decode()
    column = lab.page.evaluate(
        """async (png) => {
            const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
            const image = await createImageBitmap(new Blob([bytes]));
            const pen = new OffscreenCanvas(1, image.height).getContext("2d");
            pen.drawImage(image, -image.width / 4, 0);
            return [...pen.getImageData(0, 0, 1, image.height).data];
        }""",
        png,
    )
    reds = np.array(column[::4])
    enlarged = len(reds) / lab.page.locator(".selected .square").bounding_box()["height"]
    assert (reds < 50).sum() >= 1.5 * enlarged

    lab.press("Hand in")
    expect(lab.page.locator("dialog dl")).to_contain_text(f"{fits.f1[0]:.3f}")
    assert lab.page.pdf(format="A4").count(b"/Type /Page\n") == 1
    lab.page.goto(lab.page.locator(".reproduce a").get_attribute("href"))
    assert lab.until("done").fits().equals(fits)


def printed_text(lab):
    pages = PdfReader(io.BytesIO(lab.page.pdf(format="A4"))).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


@pytest.mark.slow
def test_a_far_fit_leaves_the_lab_as_it_is(lab, capsys):
    lab.open("shape=corners&rows=1000&neurons=6&seeds=1,2&epochs=30&far=2&run=1&workers=1")
    expect(lab.dots).to_have_count(4, timeout=120_000)
    fits = lab.until("done").fits()
    assert list(fits.kind) == ["ordinary", "ordinary", "far", "far"]
    assert fits.disagreement[0] == fits.disagreement[1] < fits.disagreement[3]

    saved = json.loads(lab.download("Weights (.json)").read_text())
    assert (saved["kind"], saved["seed"]) == ("far", fits.seed[3])
    cells = json.loads(lab.download("Notebook (.ipynb)").read_text())["cells"]
    notebook = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    script = lab.download("Download PyTorch script").read_text()
    assert script.split('"""', 2)[2].split() == notebook.split()
    exec(script, names := {})
    printed = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
    assert float(printed["Test F1"]) == pytest.approx(fits.f1[3], abs=0.002)
    assert float(printed["Disagreement"]) == pytest.approx(fits.disagreement[3], abs=0.005)
    np.testing.assert_allclose(names["model"][0].weight.data, saved["hidden_weights"], atol=0.01)

    lab.button("Look inside").click()
    lab.button("Replay training").click()
    expect(lab.page.locator(".loss-curve")).to_contain_text("Epoch 30:")
    formula = lab.page.locator(".formula label code").first.inner_text().replace("−", "-")
    weight = float(re.search(r"ReLU\((\S+)x", formula)[1])
    assert weight == pytest.approx(saved["hidden_weights"][0][0], rel=0.01)

    lab.press("Hand in")
    expect(lab.page.locator(".facts")).to_contain_text("pushed from 3 fits")
    lab.page.goto(lab.page.locator(".reproduce a").get_attribute("href"))
    expect(lab.dots).to_have_count(4, timeout=120_000)
    assert lab.until("done").fits().equals(fits)


def test_the_csv_scores_each_fit_on_all_three_sets_of_points(lab):
    fits = lab.open(f"knots=-10,-5;1,5;10,-5&noise=0.2&{FEW}&run=1").until("done").fits()
    saved = json.loads(lab.download("Weights (.json)").read_text())
    names = "hidden_weights", "hidden_biases", "output_weights", "output_bias"
    network = Network(np.concatenate([saved[name] for name in names], axis=None).astype("f4"))
    data = boundary_data([(-10, -5), (1, 5), (10, -5)], noise=0.2)
    train, validation = (score(network, part).f1 for part in (data.train, data.validation))
    assert [fits.train_f1[0], fits.validation_f1[0]] == pytest.approx([train, validation])
    card = lab.page.locator(".card.selected")
    expect(card).to_contain_text(f"training {train:.3f}, on validation {validation:.3f}")
    expect(card.locator(".legend")).to_contain_text("Training points")


def test_handing_in_keeps_and_prints_all_that_was_typed(new_lab):
    lab = new_lab(python=False).open()
    expect(lab.dots.first).to_be_attached()
    notes = [f"Line {line} of what I saw." for line in range(70)]
    lab.press("Hand in")
    lab.page.get_by_label("Name", exact=True).press_sequentially("Zoë Okafor")
    lab.page.get_by_label("What I noticed").fill("\n".join(notes))
    lab.page.keyboard.press("Escape")
    expect(lab.page.locator("dialog")).to_have_count(0)
    lab.press("Hand in")
    expect(lab.page.get_by_label("What I noticed")).to_have_value("\n".join(notes))
    text = printed_text(lab)
    assert "Zoë Okafor" in text and " ".join(notes) in text
    assert "Seeds tried none" in text and "This link opens this very" in text
    assert "Fit models" not in text and "Copy link" not in text


def test_the_gif_has_each_widths_worst_and_best(new_lab):
    lab = new_lab(python=False).open("neurons=2,3,4,5&replicates=40")
    lab.page.evaluate("""() => {
        const pen = OffscreenCanvasRenderingContext2D.prototype, write = pen.fillText;
        window.captions = [];
        pen.fillText = function (...all) { captions.push(all[0]); write.apply(this, all) };
    }""")
    expect(lab.dots).to_have_count(160)
    fits = lab.fits()
    assert lab.download("Download GIF").read_bytes().startswith(b"GIF89a")
    captions = lab.page.evaluate("captions")
    assert len(captions) == 120
    for neurons, row in fits.groupby("neurons"):
        shown = [float(text.split()[1]) for text in captions if f" {neurons} neurons" in text]
        assert [min(shown), max(shown)] == pytest.approx([row.f1.min(), row.f1.max()], abs=0.00051)


def test_a_narrow_table_can_be_worked_by_hand_and_reproduced_after_swap(lab):
    random = np.random.default_rng(0)
    north, east = (middle + random.uniform(0, 0.02, 200).round(5) for middle in (51.5, -0.13))
    tree = np.where(north - 51.5 > east + 0.13, "=oak\ntree", "elm")
    text = pd.DataFrame({"north": north, "east": east, "tree": tree}).to_csv(index=False)
    lab.open("neurons=2&seeds=1&epochs=150&workers=1&panel=inside")
    choose_table(lab, text)
    lab.button("Swap").click()
    lab.button("Use 200 rows").click()
    fits = lab.fit().fits()
    points = pd.read_csv(lab.download("Test data (.csv)"))
    assert set(points.label) == {"'=oak\ntree", "elm"}

    written = lab.page.locator(".formula code").all_inner_texts()
    _, *terms, x, y = (line.replace("−", "-") for line in written)
    names = {"north": points.north, "east": points.east, "ReLU": lambda v: np.maximum(v, 0)}
    exec(f"{x}\n{y}", names)
    total = eval(re.sub(r"(?<=\d) ?(?=[xyR])", "*", " ".join(terms)), names)
    assert ((total > 0) == (points.label == "elm")).mean() == fits.accuracy[0] > 0.9
    expect(lab.page.locator(".selected .axis-labels")).to_contain_text(
        re.compile(r"51\.4\d+ to 51\.52")
    )

    lab.press("Hand in")
    steps = lab.page.locator(".reproduce")
    expect(steps).to_contain_text("“north” across and “east” up, labelled by “tree”. Make “elm”")
    lab.open(steps.locator("a").get_attribute("href").partition("?")[2])
    choose_table(lab, text)
    lab.button("Swap").click()
    lab.button("Use 200 rows").click()
    assert lab.fit().fits().equals(fits)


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
    lab.button("Use your own table…").wait_for()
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

    exported = pd.read_csv(lab.download("Training data (.csv)"), engine="pyarrow")
    assert set(exported.label) == {"'=1+1", "<b>x</b>"}
    assert set(exported.mass) < set(table.mass) and len(exported) > 170

    lab.page.reload()
    assert lab.fits().equals(fits)
    choose_table(lab, "x,y,label\n" + "1,2,a\n" * 100_001)
    expect(lab.notice).to_contain_text("over 100,000 rows")
    choose_table(lab, "Größe,y,label\n1,2,a\n", encoding="cp1252")
    expect(lab.notice).to_contain_text("save it as “CSV UTF-8”")
