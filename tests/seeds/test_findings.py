"""The rules that turn a grid into the story's cast and the lesson's conclusions."""

import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from precompute.formats.course import Story
from pywasm import Network, Sample
from sitegen.grid.cast import is_straight, pick_cast
from sitegen.grid.claims import find, tries_needed
from sitegen.grid.reporting import average_or_choose, chance_of_winning
from sitegen.site import prepare

SITE = Path(__file__).parents[2] / "site"


def grid_of(**f1_by_width):
    rows = [(int(name[1:]), f1) for name, scores in f1_by_width.items() for f1 in scores]
    return pd.DataFrame(rows, columns=["neurons", "f1"]).assign(validation_f1=lambda t: t["f1"])


@pytest.mark.parametrize(
    ("small", "verdicts"),
    [
        ([0.85, 0.995] * 10, ("holds", "holds", "holds")),
        ([0.97] * 18 + [0.995] * 2, ("weak", "holds", "weak")),
        ([0.85] * 20, ("fails", "fails", "fails")),
    ],
)
def test_verdicts_follow_the_scores(small, verdicts):
    found = find(grid_of(n2=[0.8] * 20, n3=small, n30=[0.994, 0.996] * 10), 0.99, bends=2)
    assert found.small.neurons == 3
    assert (
        found.seeds_matter_more_when_small,
        found.small_can_match,
        found.retrying_pays,
    ) == verdicts


def test_retrying_is_not_called_cheaper_when_a_slightly_wider_network_is():
    fits = grid_of(n3=[0.85, 0.995] * 10, n5=[0.995] * 20, n30=[0.994, 0.996] * 10)
    found = find(fits, 0.99, bends=2)
    assert (found.small.cost, found.bigger.cost, found.large.cost) == (65, 21, 121)
    assert found.retrying_pays == "weak"


def test_the_chance_of_winning_counts_no_tie():
    scores = grid_of(n3=[0.1, 0.2, 0.3, 0.4])
    assert chance_of_winning(scores, scores) == 6 / 16
    assert chance_of_winning(scores, scores, runs=2) == (15 + 12 + 7) / 64


def test_averaging_takes_the_mean_probability_and_choosing_uses_validation():
    # Three fits lean weakly the wrong way, and two are sure and right. A majority would be wrong.
    right, wrong = np.float32([0, 0, 0, 0, 9]), np.float32([0, 0, 0, 0, -0.1])
    cell = pd.DataFrame(
        {
            "neurons": 1,
            "weights": [wrong, wrong, wrong, right, right],
            "f1": [0, 0, 0, 1, 1],
            "validation_f1": [0.9, 0, 0, 0, 0],
        }
    )
    test = Sample(np.zeros((4, 2), np.float32), np.ones(4, bool))
    found = average_or_choose(cell, test, good_f1=0.99)
    assert (found.one.good, found.average.good, found.chosen.good) == (0.4, 1, 0)
    assert (found.chosen.parameters, found.average.parameters) == (5, 25)


def test_the_best_fit_is_chosen_on_validation_and_reported_on_test():
    fits = grid_of(n3=[0.999, 0.9], n30=[0.99, 0.99]).assign(validation_f1=[0.8, 0.99, 0.99, 0.99])
    assert find(fits, 0.99, bends=2).small.best_f1 == 0.9


def test_tries_needed():
    assert [tries_needed(chance) for chance in (0, 0.1, 0.5, 0.95, 1)] == [None, 29, 5, 1, 1]


@pytest.mark.parametrize(
    ("weights", "straight"),
    [
        ([1, 2, 50, 1, -50], True),  # x + 2y > 0
        ([1, 0, 50, 1, -53], True),  # upright
        ([1, 0, 0, 1, 0, 50, 1, -1, 50], False),  # one bend
        ([0, 0, 1, 1, 1], False),  # no border
    ],
)
def test_a_straight_line_is_told_by_its_shape(weights, straight):
    assert is_straight(Network(np.float32(weights))) is straight


def test_a_story_that_does_not_happen_is_refused_with_a_remedy(course, grid):
    hopeless = course.model_copy(update={"story": Story(boundary="classic", neurons=8)})
    with pytest.raises(ValueError, match="does not happen on classic with 8 neurons") as refusal:
        pick_cast(hopeless, grid)
    name, neurons = re.search(
        r"boundary to (\w+) and story.neurons to (\d+)", str(refusal.value)
    ).groups()
    mended = course.model_copy(update={"story": Story(boundary=name, neurons=int(neurons))})
    assert pick_cast(mended, grid).retry.f1 >= course.lesson.good_f1


@pytest.mark.slow
def test_the_pages_follow_an_edited_boundary(tiny, precompute, tmp_path, monkeypatch):
    def conclusion(stage):
        prepare(tmp_path / stage, tiny.path, tiny.results)
        lesson = (tmp_path / stage / "docs/seeds.md").read_text()
        return re.findall(r'<p data-boundary="tent"[^>]*>(.*?)</p>', lesson, re.DOTALL)[-1]

    def refresh():
        tiny.save()
        precompute("seeds", "--course", tiny.path)

    monkeypatch.chdir(SITE.parent)
    shutil.copytree(SITE / "results", tiny.results, ignore=shutil.ignore_patterns("seeds"))
    real = yaml.safe_load((SITE / "course.yml").read_bytes())
    tiny.update({part: real[part] for part in real if part not in tiny})
    tiny["grid"].update(seeds=32, epochs=25)
    tiny["lesson"].update(good_f1=0.97, longer={"epochs": 26, "seeds": 4})
    refresh()
    assert "of seeds are good" in conclusion("before")

    comb = [[x, 6 if x % 4 else -6] for x in range(-10, 11, 2)]
    tiny["boundaries"]["tent"]["knots"] = comb
    tiny.save()
    with pytest.raises(ValueError, match="Run `precompute seeds --course"):
        conclusion("stale")
    refresh()
    assert "no seed gave a good fit" in conclusion("after")

    tiny["story"]["boundary"] = "tent"
    refresh()
    with pytest.raises(ValueError, match=r"does not happen on tent.*Set story.boundary to zigzag"):
        conclusion("hopeless")
