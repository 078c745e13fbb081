"""A teacher's course, outside the checkout: `manyfits new`, chapters, and pages of their own."""

import json
import re
import subprocess
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect
from typer.testing import CliRunner

from sitegen.chapters import LABELS
from sitegen.cli import STALE_GRID, app
from sitegen.figures import all_figures
from sitegen.links import CONTROLS, FIELDS
from sitegen.new_course import published_source
from tests.harness.figures import until_drawn

SOURCE = "git+https://example.org/manyfits.git@v1"
OWN_PAGE = r"""---
title: "Week 2: tents"
---
# Tents

A ramp is $\max(0, x)$, and it costs \$5. {{ qr("../lab/?neurons=2", "Try it") }}
See [the story](story.md) and ![a dot](dot.svg).

{{ figure("lab", boundary="tent", neurons=[2], replicates=3, epochs=20, link={"workers": 1}) }}
"""


def manyfits(*arguments, status=0):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@pytest.fixture
def own(tmp_path, monkeypatch):
    """own(pages, **settings) changes a new course, which is the working folder."""
    manyfits("new", str(tmp_path / "course"), "--source", SOURCE)
    monkeypatch.chdir(tmp_path / "course")

    def change(pages=None, **settings):
        course = Path("site/course.yml")
        settings = yaml.safe_load(course.read_bytes()) | settings
        course.write_text(yaml.dump(settings, sort_keys=False))
        for name, text in (pages or {}).items():
            Path(f"site/pages/{name}.md").write_text(text, "utf-8")

    return change


def built_pages():
    return {path.parent.name for path in Path("public").glob("*/index.html")}


def test_a_new_course_is_a_few_files_and_builds_at_once(own):
    assert sum(path.is_file() for path in Path().rglob("*")) == 5
    workflow = yaml.safe_load(Path(".github/workflows/pages.yml").read_bytes())
    assert workflow["env"] == {"MANYFITS": SOURCE}
    manyfits("build")
    assert built_pages() == {"week-1", "lab", "seeds", "gallery"}
    assert "is there already" in manyfits("new", ".", "--source", SOURCE, status=1)


def test_students_train_on_a_teachers_own_page(own, serve, new_page, check_access):
    own({"tents": OWN_PAGE}, title="STAT 301: <Fits>", chapters=["lab", "tents", "story"])
    Path("site/static").mkdir()
    Path("site/static/dot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    assert "week-1.md is left out" in manyfits("build")
    assert built_pages() == {"lab", "tents", "story"}
    assert not list(Path("public").glob("assets/**/*metabric*"))

    page, site = new_page(), serve(Path("public").resolve())
    page.goto(site)
    expect(page.locator(".brand")).to_have_text("STAT 301: <Fits>")
    expect(page.locator(".masthead nav a")).to_have_text(["Lab", "Week 2: tents", "Story"])
    page.get_by_role("link", name="Week 2: tents").first.click()
    expect(page.locator(".katex annotation")).to_have_text([r"\max(0, x)"])
    expect(page.get_by_text("it costs $5")).to_be_visible()

    page.get_by_role("button", name="QR code for “Try it”").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"{site}lab/?neurons=2")
    assert page.locator("dialog svg").bounding_box()["height"] > 0.9 * page.viewport_size["height"]
    page.keyboard.press("Escape")

    lab = page.frame_locator("iframe")
    lab.get_by_role("button", name="Fit models").click()
    expect(lab.locator("#lab")).to_have_attribute("data-state", "done")
    expect(lab.locator(".fits .dot")).to_have_count(3)
    check_access(page)

    page.get_by_title("Switch to dark").click()
    expect(lab.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    page.set_viewport_size({"width": 375, "height": 667})
    page.wait_for_function(  # the frame grows with the lab, and has no scroll bar of its own
        "frames[0].innerHeight > 667"
        "&& frames[0].document.documentElement.scrollHeight <= frames[0].innerHeight"
    )


AS_ON_GITHUB = r"""# Steps
The score is
$$a + b$$
or else
$$
c
- d
$$
so ~~do not~~ do[^1] this:
- one
- two

```
text
- not a list
$$x$$
```

1. Run it.

    {{ figure("code-editor") }}

{{ figure("code-editor", caption="**Both** $F_1$ of [the lab](lab.md), if 3 < 4") }}

[^1]: See https://example.org
"""


def test_markdown_as_people_write_it(own):
    own({"week-1": AS_ON_GITHUB}, chapters=["week-1", "lab"])
    Path("site/static").mkdir()
    Path("site/static/README.md").write_text("My pictures")
    assert "README.md is left out" in manyfits("build")
    html = Path("public/week-1/index.html").read_text("utf-8")
    assert re.findall(r'<div class="arithmatex">(.*?)</div>', html, re.S) == [
        r"\[a + b\]",
        "\\[\nc\n- d\n\\]",
    ]
    for wanted in (
        "<del>do not</del>",
        "<li>one</li>",
        "text\n- not a list\n$$x$$\n",
        '<a href="https://example.org">',
        '<strong>Both</strong> <span class="arithmatex">',
        '<a href="../lab/">the lab</a>, if 3 &lt; 4',
    ):
        assert wanted in html
    in_a_list, alone = map(json.loads, re.findall(r'<script type="[^"]*">({.*?)</script>', html))
    assert in_a_list == alone


def test_links_are_checked_against_the_names_that_the_lab_reads():
    state = Path(__file__).parents[2] / "site/src/lab/state"
    tables = re.search(
        r"const SETTING_FIELDS(.*)const RULES", (state / "link.ts").read_text(), re.S
    )
    assert set(re.findall(r"^  (\w+):", tables[1], re.M)) == set(FIELDS)
    controls = re.search(r"const CONTROLS = \[(.*?)\]", (state / "settings.ts").read_text(), re.S)
    assert set(re.findall(r"\w+", controls[1])) == set(CONTROLS)


@pytest.mark.parametrize(
    "origin",
    [
        "https://example.org/a/b.git",
        "https://token@example.org/a/b.git",
        "git@example.org:a/b.git",
    ],
)
def test_a_course_made_from_a_clone_installs_from_its_origin(tmp_path, origin):
    def git(*arguments):
        command = "git", "-c", "user.name=a", "-c", "user.email=a@example.org", *arguments
        return subprocess.check_output(command, cwd=tmp_path, text=True).strip()

    assert published_source(tmp_path) is None
    git("init")
    git("commit", "--allow-empty", "--message=One")
    git("remote", "add", "origin", origin)
    assert published_source(tmp_path) is None  # the origin lacks this commit
    git("update-ref", "refs/remotes/origin/main", "HEAD")
    commit = git("rev-parse", "HEAD")
    assert published_source(tmp_path) == f"git+https://example.org/a/b.git@{commit}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{{ figure("labb") }}', 'line 3: There is no figure "labb"; did you mean "lab"?'),
        ('{{ figure("lab", nerons=[2]) }}', 'no setting "nerons"; did you mean "neurons"?'),
        ('{{ figure("lab", neurons=[0]) }}', 'figure "lab": neurons, item 1: Input should be'),
        ('{{ figure("lab", show=["nerons"]) }}', 'no part of the lab "nerons"; did you mean'),
        ('{{ figure("lab", link={"nois": 0.1}) }}', 'no lab link field "nois"; did you mean'),
        ('{{ figure("lab", boundary=[1, 2]) }}', "boundary: Found [1, 2]. A boundary's name"),
        ('{{ figure("spread", "tent") }}', "Give each setting its name"),
        ('{{ figure("spread", boundary=tent) }}', "'tent' is undefined. Put a word between"),
        (r'{{ figure("spread", caption="$\beta$") }}', "write each \\ of TeX as \\\\"),
        ("$x^{#}$", "put it between {% raw %}"),
    ],
)
def test_a_mistake_in_a_page_fails_the_build_and_names_the_file(own, text, message):
    own({"week-1": f"# One\n\n{text}\n"}, chapters=["week-1", "lab"])
    said = manyfits("build", status=1)
    assert "week-1.md" in said
    assert message in said
    assert not Path("public").exists()


def test_each_dead_link_is_named(own):
    links = "story.md", "../story/", "lab.md#nowhere", "/lab/", "../lab/?run=1", "lab.md", "#one"
    text = " ".join(f"[a]({link})" for link in links)
    own({"week-1": f'# One\n\n{text} <img src="d.png">'}, chapters=["week-1", "lab"])
    dead = re.findall(r'week-1.md: The link "(.*)"', manyfits("build", status=1))
    assert dead == ["story.md", "../story/", "../lab/#nowhere", "/lab/", "d.png"]


def test_an_unknown_chapter_is_named(own):
    own(chapters=["lab", "seed"])
    assert 'There is no page "seed"; did you mean "seeds"?' in manyfits("build", status=1)


def test_a_small_grid_builds_without_the_story(own, monkeypatch):
    from precompute.cli import app as precompute
    from precompute.seeds import step

    monkeypatch.setattr(step, "fastest_step", lambda *_: step.step)  # compiling takes longer
    Path("site/course.yml").write_text(
        "chapters: [lab, week-1]\n"
        "boundaries: {tent: {knots: [[-10, 0], [0, 3], [10, 0]]}}\n"
        "grid: {widths: [2], seeds: 3, epochs: 2}\n"
    )
    said = manyfits("build", status=STALE_GRID)
    assert re.search("come with Many Fits do not cover .* Run `precompute seeds`", said)
    result = CliRunner().invoke(precompute, ["--jobs", "1"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert [path.name for path in Path("site/results").rglob("*.parquet")] == ["fits.parquet"]
    manyfits("build")
    assert built_pages() == {"lab", "week-1"}


def test_precompute_leaves_metabric_to_the_package_until_its_settings_change(own):
    from precompute.cli import app as precompute

    own(chapters=["far-models"])
    assert "metabric" not in CliRunner().invoke(precompute, ["--dry-run"]).output
    own(metabric={"top": 10})
    assert "metabric" in CliRunner().invoke(precompute, ["--dry-run"]).output


ALL = [*LABELS, "gallery"]
SLOW = [[], *([name] for name in ALL), *([name for name in ALL if name != out] for out in LABELS)]


@pytest.mark.parametrize(
    "chapters",
    [["teach", "lab"], *(pytest.param(chapters, marks=pytest.mark.slow) for chapters in SLOW)],
    ids="+".join,
)
def test_any_chapters_build_with_no_link_to_the_others(own, chapters, serve, new_page):
    own(chapters=chapters)
    manyfits("build")  # it checks the links that are written in the pages
    kept = {*chapters, *(["far-details"] if "far-models" in chapters else [])}
    assert built_pages() == kept

    page, site = new_page(), serve(Path("public").resolve())
    page.route("**/assets/python/*", lambda route: None)
    for path in "", *(f"{name}/" for name in kept):
        page.goto(site + path)
        until_drawn(page)
        drawn = page.locator("a[href]").evaluate_all(
            "(links) => links.map((a) => new URL(a.getAttribute('href'), location).href)"
        )
        linked = {re.match(r"[\w-]*", link[len(site) :])[0] for link in drawn if site in link}
        assert linked <= {"", "assets", *kept}, path


def test_the_gallery_explains_and_draws_every_figure(public):
    gallery = (public / "gallery/index.html").read_text("utf-8")
    for name, figure in all_figures().items():
        assert f'data-figure="{name}"' in gallery
        assert figure.description, name
        assert all(map(figure.meaning, figure.settings)), name
