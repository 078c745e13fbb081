"""The published study, and a second one that was really run on a very different table."""

import csv
import shutil
from pathlib import Path

import pandas as pd
import pytest
import yaml

from precompute.formats.course import load_course
from precompute.formats.far import read_metabric, write_study
from pywasm.planted import plant

SITE = Path(__file__).parents[2] / "site"
SMALL = {
    "controls": 3,
    "far": 2,
    "chain": 3,
    "paper": 0,
    "top": 3,
    "folds": 2,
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
def necessary():
    """Three features that nothing can replace, with names that must stay text."""
    from precompute import find_far_models

    truth = plant([0.2], 3, 27)
    sample = truth.sample(600, 0)
    signal = iter(["<b>x</b>", "=1+1", "</script>*a* [b](c)"])
    names = [next(signal) if group == 0 else f"n{at}" for at, group in enumerate(truth.group)]
    labels = ["<i>yes</i>" if label else "@no" for label in sample.labels]
    return find_far_models(pd.DataFrame(sample.points, columns=names), labels, jobs=1, **SMALL)


@pytest.fixture
def other_course(necessary, tmp_path):
    """A course file and a results folder in which that study stands for METABRIC."""
    course, results = tmp_path / "course.yml", tmp_path / "results"
    settings = yaml.safe_load((SITE / "course.yml").read_bytes()) | {"metabric": SMALL}
    course.write_text(yaml.dump(settings, sort_keys=False))
    shutil.copytree(SITE / "results", results)
    er_settings = load_course(course).metabric.for_er_status()
    er = necessary.model_copy(update={"settings": er_settings})
    for name, result in ("subtype", necessary), ("er", er):
        write_study(results / f"metabric/{name}.parquet", result, "planted", 1, "cpu")
    return course, results


@pytest.fixture
def open_chapter(new_page, site_url):
    def visit(query="", **options):
        page = new_page(**options)
        page.goto(f"{site_url}far-models/{query}")
        page.wait_for_selector(".far-live")
        return page

    return visit


@pytest.fixture
def saved_csv():
    """saved_csv(figure) presses that figure's CSV button, and gives the rows."""

    def save(figure, button=".heading button"):
        with figure.page.expect_download() as download:
            figure.locator(button).click()
        with download.value.path().open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    return save
