"""The published studies, and others that were really run on very different tables."""

import csv
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import yaml

from precompute import find_far_models
from precompute.formats.course import load_course
from precompute.formats.study_files import read_metabric, write_study
from pywasm.planted import plant

SITE = Path(__file__).parents[2] / "site"
SMALL = {
    "controls": 3,
    "far": 2,
    "chain": 3,
    "paper": 0,
    "top": 3,
    "folds": 2,
    "repeats": 1,
    "random_sets": 10,
    "training": {"hidden": [8, 8], "supervised_steps": 200, "clustered_steps": 50, "batch": 64},
}


@pytest.fixture(scope="session")
def metabric():
    return read_metabric(load_course(SITE / "course.yml").metabric, SITE / "results")


@pytest.fixture(scope="session")
def study(metabric):
    return metabric.subtype


@pytest.fixture(scope="session")
def odd_table():
    """Three features that nothing can replace, with names that must stay text."""
    truth = plant([0.2], 3, 27)
    sample = truth.sample(600, 0)
    signal = iter(["<b>x</b>", "=1+1", "</script>*a* [b](c)"])
    names = [next(signal) if group == 0 else f"n{at}" for at, group in enumerate(truth.group)]
    labels = ["<i>yes</i>" if label else "@no" for label in sample.labels]
    return pd.DataFrame(sample.points, columns=names), labels


@pytest.fixture(scope="session")
def necessary(odd_table):
    return find_far_models(*odd_table, jobs=1, **SMALL)


@pytest.fixture(scope="session")
def signature():
    """A user's own list: KEY is needed, B1 has a substitute, and N0 is useless."""

    def cohort(rows, seed):
        random = np.random.default_rng(seed)
        key, shared = random.standard_normal((2, rows))
        table = pd.DataFrame(random.standard_normal((rows, 8))).add_prefix("N")
        copies = {name: shared + 0.05 * random.standard_normal(rows) for name in ("B1", "B2")}
        sex = random.choice(["female", "male"], rows)
        table = table.assign(KEY=key, **copies, sex=sex, flat=1.0)
        return table, np.where(key + shared > 0, "ill", "well")

    return find_far_models(
        *cohort(1_500, 0),
        signature=["KEY", "B1", "N0"],
        test=cohort(400, 1),
        score="auc",
        far=2,
        folds=3,
        repeats=2,
        random_sets=10,
        jobs=1,
    )


@pytest.fixture
def other_course(necessary, odd_table, tmp_path):
    """A course file and a results folder in which the odd table stands for METABRIC."""
    course, results = tmp_path / "course.yml", tmp_path / "results"
    settings = yaml.safe_load((SITE / "course.yml").read_bytes()) | {"metabric": SMALL}
    course.write_text(yaml.dump(settings, sort_keys=False))
    shutil.copytree(SITE / "results", results)
    lists = find_far_models(*odd_table, size=3, folds=2, repeats=1, random_sets=10, jobs=1)
    for name, wanted in load_course(course).metabric.studies().items():
        result = lists if name == "signatures" else necessary
        write_study(
            results / f"metabric/{name}.parquet", result.model_copy(update={"settings": wanted})
        )
    return course, results


def opener(new_page, address):
    def visit(query="", **options):
        page = new_page(**options)
        page.goto(f"{address}{query}")
        page.wait_for_selector(".far-lookup")
        return page

    return visit


@pytest.fixture
def open_chapter(new_page, site_url):
    return opener(new_page, f"{site_url}far-models/")


@pytest.fixture
def open_details(new_page, site_url):
    return opener(new_page, f"{site_url}far-details/")


def saved(button):
    with button.page.expect_download() as download:
        button.click()
    return download.value.path()


@pytest.fixture
def saved_csv():
    """saved_csv(figure) presses that figure's CSV button, and gives the rows."""

    def save(figure, part=".heading"):
        button = figure.locator(part).get_by_role("button", name="Download CSV")
        with saved(button).open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    return save


@pytest.fixture
def saved_svg():
    """saved_svg(figure) presses that figure's SVG button, and gives the file's root element."""
    return lambda figure: ElementTree.parse(
        saved(figure.get_by_role("button", name="Download SVG"))
    ).getroot()


@pytest.fixture
def cells():
    """cells(figure, name) is the text in the row of that model or feature, less its drawing."""
    return lambda figure, name: figure.locator(
        f'[data-row="{name}"] td:not(.drawn)'
    ).all_text_contents()


@pytest.fixture
def unreadable():
    """unreadable(page) lists the figures' text that is cut off, overprinted or hidden."""
    return lambda page: page.evaluate(Path(__file__).with_name("unreadable.js").read_text("utf-8"))
