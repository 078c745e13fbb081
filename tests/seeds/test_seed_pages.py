"""The home page, the story and the lesson in Chromium, held to the stored grid."""

from base64 import urlsafe_b64decode
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from pywasm.numbers import percent, three_places

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}


@pytest.fixture(scope="module")
def stored(grid):
    return grid.set_index(["boundary", "neurons", "seed"]).sort_index()


def linked_fit(link, course, stored):
    """The stored fit whose weights a lab link carries."""
    query = {k: v[0] for k, v in parse_qs(urlsplit(link.get_attribute("href")).query).items()}
    knots = [tuple(map(float, knot.split(","))) for knot in query["knots"].split(";")]
    [name] = [name for name, boundary in course.boundaries.items() if boundary.knots == knots]
    fit = stored.loc[name, int(query["neurons"]), int(query["seeds"])]
    assert urlsafe_b64decode(query["weights"] + "==") == fit["weights"].astype("<f4").tobytes()
    return fit


def pictures_and_links(scope):
    """The outline of each pictured fit, with the link that goes with it."""
    return scope.locator("a[href*='weights=']").evaluate_all("""links => links.map((link) => {
        const picture = link.querySelector(".fitted")
            ?? link.closest(".fit-card")?.querySelector(".fitted")
            ?? [...document.querySelectorAll("#picture .fitted")].find((p) => !p.closest("a"));
        return [link.href, picture.getAttribute("d")];
    })""")


def check_in_the_lab(page, pictures):
    page.route("**/assets/python/*", lambda route: None)  # nothing may need training
    for address, outline in pictures.items():
        page.goto(address)
        expect(page.locator(".selected .figure .fitted").first).to_have_attribute("d", outline)


def test_every_story_picture_is_the_fit_that_its_link_opens(new_page, site_url):
    page, pictures = new_page(), {}
    page.goto(f"{site_url}story/")
    for _ in page.locator(".story-text section").all()[1:]:
        page.get_by_role("button", name="Next").click()
        pictures.update(pictures_and_links(page))
    assert len(pictures) == 6  # three failures, the manager's two fits, and the success
    page.get_by_role("button", name="Roll a seed").click()
    expect(page.locator(".roll .fit-line")).to_be_visible()
    pictures.update(pictures_and_links(page))
    check_in_the_lab(page, pictures)


def test_an_untrained_a_wide_and_a_noisy_fit_open_as_they_are(new_page, site_url):
    page, pictures = new_page(), {}
    page.goto(f"{site_url}seeds/?boundary=saw")
    page.locator("[data-figure=spread]").get_by_role("slider", name="Neurons").press("End")
    for name in "replay", "spread":
        expect(page.locator(f"[data-figure={name}] .fit-line").first).to_be_visible()
        pictures.update(pictures_and_links(page.locator(f"[data-figure={name}]")))
    assert len(pictures) == 3
    noisy = dict(pictures_and_links(page.locator("[data-figure=noisy]")))
    check_in_the_lab(page, pictures)
    page.unroute("**/assets/python/*")
    [(address, outline)] = noisy.items()
    page.goto(address)
    expect(page.locator(".selected .figure .fitted").first).to_have_attribute("d", outline)


def test_back_turns_the_story_back_and_embedding_lasts(new_page, site_url):
    page = new_page()
    page.goto(f"{site_url}story/?embed=1")
    for _ in range(2):
        page.get_by_role("button", name="Next").click()
    page.go_back()
    expect(page.get_by_role("heading", name="A straight line")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="A straight line")).to_be_visible()
    expect(page.locator(".masthead")).to_be_hidden()


def test_back_keeps_the_lessons_boundary_and_a_freak_fit_flattens_nothing(new_page, site_url):
    page = new_page()
    page.goto(f"{site_url}seeds/")
    spread = page.locator("[data-figure=spread]")
    spread.get_by_role("button", name="shelf").click()
    page.get_by_role("link", name="Teach").click()
    page.go_back()
    expect(page.locator(".findings p:visible")).to_contain_text(["On shelf"] * 3)
    expect(spread.locator(".label")).to_have_text(["↓1"])
    assert page.locator(".chart").evaluate_all("""charts => charts.every((chart) => {
        const [frame, marks] = [chart, chart.querySelector("svg > :last-child")]
            .map((each) => each.getBoundingClientRect());
        return marks.top >= frame.top && marks.right <= frame.right;
    })""")
    assert min(map(float, spread.locator(".axis").first.locator("text").all_text_contents())) > 0.8


def test_the_contests_come_out_as_the_prose_says(new_page, site_url):
    page = new_page()
    page.goto(f"{site_url}seeds/")
    for name, side in ("one-run", 0), ("best-of", 1):
        contest = page.locator(f"[data-figure={name}]")
        expect(contest.locator(".fit-line")).to_have_count(2)
        for _ in range(10):  # the winner's score reads higher, however close the round
            contest.get_by_role("button", name="Run again").click()
            scores = contest.locator(".fit-line b").all_inner_texts()
            best = [] if scores[0] == scores[1] else [max(scores)]
            assert contest.locator(".winner .fit-line b").all_inner_texts() == best
        contest.get_by_role("button", name="100 more").evaluate(
            "button => { for (let press = 0; press < 200; press++) button.click() }"
        )
        expect(contest).to_contain_text("20,011 rounds")
        said = page.locator(f"figure:has([data-figure={name}]) + p strong").inner_text()
        won = int(contest.locator(".wins").nth(side).inner_text().split()[1].replace(",", ""))
        assert won / 200 == pytest.approx(float(said[:-1]), abs=2.5)

    comparison = page.locator("[data-figure=comparison]")
    comparison.get_by_role("slider").press("Home")
    expect(comparison).to_contain_text("cannot tell")
    comparison.get_by_role("slider").press("End")
    expect(comparison).to_contain_text("favour 4 neurons over 3 neurons")


def test_the_story_is_told_in_real_fits(new_page, site_url, course, stored):
    page = new_page()
    page.goto(f"{site_url}story/")
    expect(page.get_by_role("button", name="Back")).to_be_disabled()
    scores = []
    for step in "Next", "Next", "Next", "Next", "A good fit":
        if step != "Next":
            page.keyboard.press("ArrowRight")
        page.get_by_role("button", name=step, exact=True).click()
        line = page.locator(".under-scene")
        scores.append(linked_fit(line.get_by_role("link"), course, stored)["f1"])
        expect(line).to_contain_text(f"F1 {three_places(scores[-1])}")
    assert [f1 >= course.lesson.good_f1 for f1 in scores] == [False, False, True, True, True]
    expect(page.get_by_text("You called it")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="It works")).to_be_visible()
    expect(page.get_by_role("link", name="Skip to the lab")).to_have_attribute(
        "href", f"{site_url}lab/"
    )


def test_rolling_seeds_survives_a_failed_download(new_page, site_url, course, stored):
    page = new_page(failed_requests=True, **PHONE)
    page.route("**/data/fits-*", lambda route: route.abort(), times=1)
    page.goto(f"{site_url}story/?page=99")
    page.get_by_role("button", name="Roll a seed").tap()
    page.get_by_role("button", name="Try again").tap()
    page.get_by_role("button", name="Roll 25").tap()
    expect(page.locator(".score-strip circle")).to_have_count(26)
    fit = linked_fit(page.locator(".roll").get_by_role("link"), course, stored)
    expect(page.locator(".roll .fit-line")).to_contain_text(f"F1 {three_places(fit['f1'])}")
    assert sum(map(int, page.locator(".roll dd").all_inner_texts())) == 26


def test_the_lessons_figures_follow_the_picker(new_page, site_url, course, stored):
    page = new_page()
    page.goto(f"{site_url}seeds/")
    spread, match, tries = (
        page.locator(f"[data-figure={n}]") for n in ("spread", "match", "tries")
    )
    spread.get_by_role("button", name="classic").click()
    expect(page.locator(".findings p:visible")).to_contain_text(["On classic"] * 3)
    expect(page.locator(".findings p:visible").first).to_contain_text("the effect is faint")

    widest = stored.loc["classic", course.grid.widths[-1]]
    for figure in spread, match, tries:
        figure.get_by_role("slider", name="Neurons").press("End")
    expect(spread).to_contain_text(f"seed {widest['f1'].idxmin()}")
    best = linked_fit(match.get_by_role("link").first, course, stored)
    assert best["validation_f1"] == widest["validation_f1"].max()
    tries.get_by_role("slider", name="Tries").fill("2")
    chance = 1 - (widest["f1"] < course.lesson.good_f1).mean() ** 3
    expect(tries).to_contain_text(f"3 tries: {percent(chance)} chance")

    chart = spread.locator(".chart")
    chart.click(position={"x": 65, "y": chart.bounding_box()["height"] - 40})
    worst = stored.loc["classic", course.grid.widths[0]]["f1"].min()
    expect(spread.locator(".fit-line")).to_contain_text(f"F1 {three_places(worst)}")


def test_the_primer_can_be_played_with(new_page, site_url, course, stored):
    page = new_page(reduced_motion="reduce")
    page.goto(f"{site_url}seeds/")
    page.get_by_role("slider", name="Bias").press("Home")
    expect(page.locator(".formula")).to_contain_text("− 8.0")

    whole = page.locator(".sum .readout").inner_text()
    page.get_by_role("button", name="Neuron 2").click()
    expect(page.locator(".sum .readout")).not_to_have_text(whole)

    losses = []
    for end in "Home", "End":
        page.get_by_role("slider", name="Place the ball").press(end)
        page.get_by_role("button", name="Let go").click()
        losses.append(float(page.locator("[data-figure=descent] b").inner_text().split()[-1]))
    assert losses[0] > 5 * losses[1]

    page.get_by_role("slider", name="Epochs of training").press("End")
    for line in page.locator("[data-figure=replay] .fit-line").all():
        fit = linked_fit(line.get_by_role("link"), course, stored)
        expect(line).to_contain_text(f"F1 {three_places(fit['f1'])}")

    page.get_by_role("slider", name="Lean the answer").press("Home")
    expect(page.locator(".big-numbers")).to_contain_text("F1 0.000")


@pytest.mark.parametrize(("motion", "dots"), [("no-preference", 17), ("reduce", 12)])
def test_the_home_figure_moves_unless_asked_not_to(
    new_page, site_url, course, stored, motion, dots
):
    page = new_page(reduced_motion=motion)
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.goto(site_url)
    page.clock.run_for(200)  # Preact runs effects on a timer
    page.clock.run_for(4600)
    expect(page.locator(".score-strip circle")).to_have_count(dots)
    tile = page.locator(".wall a").first
    expect(tile).to_contain_text(three_places(linked_fit(tile, course, stored)["f1"]))
