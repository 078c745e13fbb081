import re

import pytest

from precompute.formats.course import load_course


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("widths:", "widht:", 'grid: There is no setting "widht"; did you mean "widths"?'),
        ("boundary: zigzag", "boundary: Zigzag", 'did you mean "zigzag"?'),
        ("  tent:", "  zigzag:", '"zigzag" appears twice'),
        ("  tent:", "  <b>:", "A name is 1 to 40 letters"),
        ("- -7", "- -17", "boundaries.zigzag.knots: The knot (-10, -17) is outside the square"),
        ("- -7", "- low", "boundaries.zigzag.knots, item 1, item 2: Input should be a valid num"),
        ("- -7", "- nan", "outside the square"),
        ("- - -4", "- - 3", "Two knots share x = 3"),
        ("seeds: 4", "seeds: 0", "grid.seeds: Input should be greater than or equal to 1"),
        ("seeds: 4", "seeds: yes", "grid.seeds: Expected a number"),
        ("seeds: 4", "seeds: 1.000", "digits alone, such as 1000; found '1.000'"),
        ("seeds: 4", "seeds: 1:30", "digits alone"),
        ("seeds: 4", "seeds: 0x10", "digits alone"),
        ("seeds: 4", "seeds:", "grid.seeds: This is missing."),
        ("grid:", "title: Lab #3\ngrid:", "would cut this title short. Put quotes"),
        ("grid:", "title: Lab # 3\ngrid:", "would cut this title short. Put quotes"),
        ("grid:", "title: #1 course\ngrid:", "would cut this title short. Put quotes"),
        ("grid:", "title: STAT 301: Fits\ngrid:", "Put quotes around text that has a colon"),
        ("  seeds: 4\n", "", "grid.seeds: This is missing."),
        ("neurons: 3", "neurons: 5", "story.neurons: 5 is not in grid.widths"),
        ("neurons: 3", "neurons: 8", "add a width above story.neurons"),
        ("replicates: 2", "replicates: 5", "at most 4 stored seeds"),
        ("epochs: 1", "epochs: 2", "lesson.longer.epochs: must be above"),
        ("  epochs: 1", "\tepochs: 1", "a tab or a no-break space"),
        ("widths:\n", "widths:\xa0[3]\n  other:\n", "a tab or a no-break space"),
    ],
)
def test_a_mistake_is_named(tiny, old, new, message):
    tiny.path.write_text(tiny.path.read_text().replace(old, new, 1))
    with pytest.raises(ValueError, match=re.escape(message)):
        load_course(tiny.path)


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ('"STAT 301: Lab #3"', "STAT 301: Lab #3"),
        ("Fits in C#  # shown in the header", "Fits in C#"),
        ("No", "No"),
        ("6.0360", "6.0360"),
        ("2027-01-04", "2027-01-04"),
    ],
)
def test_a_title_is_what_was_typed(tiny, typed, title):
    tiny.path.write_text(f"title: {typed}\n{tiny.path.read_text()}")
    assert load_course(tiny.path).title == title


def test_a_leading_zero_is_not_octal(tiny):
    tiny.path.write_text(tiny.path.read_text().replace("seeds: 4", "seeds: 0100"))
    assert load_course(tiny.path).grid.seeds == 100


def test_a_boundary_and_a_grid_are_a_whole_course(tiny):
    del tiny["story"], tiny["lab"], tiny["lesson"]
    tiny.update(chapters=["lab"], grid={"widths": [4], "seeds": 3})
    tiny.save()
    course = load_course(tiny.path)
    assert (course.story.boundary, course.story.neurons) == ("zigzag", 4)
    assert (course.lab.neurons, course.lab.replicates) == ([4], 3)

    tiny["grid"]["seeds"] = 0
    tiny.save()
    with pytest.raises(ValueError, match=r"\A.*grid.seeds.*\Z"):  # one mistake, one line
        load_course(tiny.path)


@pytest.mark.parametrize(
    ("settings", "needed"),
    [
        ({}, ["lesson", "metabric"]),
        ({"chapters": ["story", "lab", "teach"]}, []),
        ({"chapters": ["seeds"]}, ["lesson"]),
        ({"chapters": ["far-models"]}, ["metabric"]),
        ({"chapters": [], "extra_results": ["lesson"]}, ["lesson"]),
    ],
)
def test_a_dropped_chapter_needs_no_results(tiny, settings, needed):
    tiny.update(settings)
    tiny.save()
    assert list(filter(load_course(tiny.path).needs, ["lesson", "metabric"])) == needed


def test_a_mistake_stops_the_run_before_any_work(tiny, precompute):
    tiny["boundaries"]["tent"]["knots"] = [[-10, 10], [10, 10]]
    tiny.save()
    assert "boundaries.tent.knots: The boundary leaves class B" in precompute(status=1)
    assert not tiny.results.exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_the_same_course(tiny, encoding):
    clean = load_course(tiny.path)
    tiny.path.write_text(tiny.path.read_text(), encoding, newline="\r\n")
    assert load_course(tiny.path) == clean


def test_an_empty_file_says_what_belongs_in_it(tiny):
    tiny.path.write_text("")
    with pytest.raises(ValueError, match="Expected settings here: title, chapters"):
        load_course(tiny.path)
