"""The editor and the exercises as figures on a teacher's page."""

import json

import pytest
from playwright.sync_api import expect

from sitegen.assets import Assets
from sitegen.code import library
from sitegen.figures import all_figures
from sitegen.pages import Inputs
from sitegen.pages.code import context


@pytest.fixture(scope="module")
def inputs(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    without_answers = course.teach.model_copy(update={"answers": False})
    course = course.model_copy(update={"teach": without_answers})
    return Inputs(course, folder, None, Assets(folder), {"parts": {}})


def test_a_course_without_answers_ships_none(inputs):
    shipped = json.dumps(context(inputs)["data"])
    for name in "seed", "momentum", "choose":
        assert json.dumps(library.exercises()[name].answer) not in shipped
    assert all_figures()["code-exercise"].props(inputs, {})["doc"]["exercise"]["answer"] is None


def test_an_exercise_takes_a_teachers_settings(inputs):
    given = {"exercise": "reliable", "boundary": "circle", "neurons": 4, "target": 0.75}
    doc = all_figures()["code-exercise"].props(inputs, given)["doc"]
    assert doc["title"] == "Make 4 neurons reliable"
    assert "at least 75% of the seeds" in doc["about"]
    assert doc["exercise"]["settings"]["shape"] == "circle"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"exercise": "momentun"}, "momentum"),
        ({"boundary": "zigzog"}, "zigzag"),
        ({"boundary": [[-10, 10], [10, 10]]}, "no training points"),
        ({"seeds": 0}, "seeds"),
    ],
)
def test_a_wrong_setting_is_named(inputs, given, message):
    with pytest.raises(ValueError, match=message):
        all_figures()["code-exercise"].props(inputs, given)


def test_a_placed_exercise_starts_python_only_when_it_is_used(new_page, site_url):
    page = new_page()
    page.goto(f"{site_url}gallery/")
    figure = page.locator("[data-figure=code-exercise]")
    expect(figure.get_by_role("textbox")).to_be_visible()
    expect(page.locator("iframe[title=Python]")).to_have_count(0)
    figure.get_by_role("button", name="Run", exact=True).click()
    expect(figure.locator(".code-said")).to_contain_text("Not yet.")
    expect(page.locator("[data-figure=code-editor] .code-said")).to_have_count(0)
