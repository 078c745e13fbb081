"""The lab in Chromium, beside the native one-at-a-time PyTorch loop."""

import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
from playwright.sync_api import Browser

from pywasm import boundary_data
from sitegen.links import lab_link
from tests.harness import plain_torch
from tests.harness.browser import served_site
from tests.harness.lab_page import LabPage

KNOTS = [(-10.0, -7.0), (-4.0, 6.0), (3.0, -6.0), (10.0, 7.0)]

TIME_A_RUN = """(button) => new Promise((resolve) => {
  const lab = document.getElementById("lab"), began = performance.now();
  let firstDot;
  const observer = new MutationObserver(() => {
    if (lab.querySelector(".dot:not(.stored)")) firstDot ??= performance.now();
    if (lab.dataset.state !== "done") return;
    observer.disconnect();
    resolve([(performance.now() - began) / 1000, (firstDot - began) / 1000]);
  });
  [...lab.querySelectorAll("button")].find((b) => b.textContent === button).click();
  observer.observe(lab, { attributes: true, childList: true, subtree: true });
})"""
TIME_THE_TOY = """(button) => new Promise((resolve) => {
  const began = performance.now();
  new MutationObserver((_, observer) => {
    if (button.ariaDisabled === "true") return;
    observer.disconnect();
    resolve((performance.now() - began) / 1000);
  }).observe(button, { attributes: true });
  button.click();
})"""
WATCH_TASKS = """window.longest = 0;
new PerformanceObserver((list) => {
  for (const task of list.getEntries()) window.longest = Math.max(window.longest, task.duration);
}).observe({ type: "longtask" });"""


def main() -> None:
    with served_site() as (browser, site, _):
        training(browser, site)
        far_fits(browser, site)
        scaling(browser, site)
        lesson_plan(browser, site)
        many_fits(browser, site)


@contextmanager
def warm_lab(browser: Browser, site: str, workers: int, **settings: object) -> Iterator[LabPage]:
    with browser.new_context() as context:
        query = lab_link(KNOTS, workers=workers, **settings).removeprefix("lab/?")
        yield LabPage(context.new_page(), site).open(query).until_workers(workers)


def training(browser: Browser, site: str) -> None:
    """The loop, one worker and two take turns, so that a noisy machine slows them all alike."""
    sample = boundary_data(KNOTS).train
    for widths, seeds in ((4, 8), 20), ((5, 30), 5), ((4,), 1):
        with (
            warm_lab(browser, site, 1, neurons=widths, replicates=seeds) as one,
            warm_lab(browser, site, 2, neurons=widths, replicates=seeds) as two,
        ):
            first_dot = max(timed_run(lab)[1] for lab in (one, two))  # which also warms them up
            rounds = [
                (
                    seeds * sum(plain_torch.seconds_a_fit(sample, width, 30) for width in widths),
                    timed_run(one)[0],
                    timed_run(two)[0],
                )
                for _ in range(5)
            ]
        loop, alone, pair = map(statistics.median, zip(*rounds, strict=True))
        print(f"Neurons {widths} × {seeds} seeds: first dot after {first_dot:.2f} s")
        print(
            f"  PyTorch loop {loop:.0f} s; one worker {alone:.2f} s, {loop / alone:.1f}× the loop"
        )
        if seeds > 1:
            each = f"{loop / pair / 2:.1f}× the loop per core"
            print(f"  Two workers {pair:.2f} s, {alone / pair:.2f}× one, {each}")


def timed_run(lab: LabPage) -> tuple[float, float]:
    """Seconds from Fit to the last fit, and to the first dot."""
    done, first_dot = lab.page.evaluate(TIME_A_RUN, "Fit models")
    lab.press("Clear")
    return done, first_dot


def far_fits(browser: Browser, site: str) -> None:
    """A far fit at the lab's defaults, beside one ordinary fit of its width. Then the toy's."""
    with (
        warm_lab(browser, site, 2, shape="corners", neurons=(8,), replicates=1) as one,
        warm_lab(browser, site, 2, shape="corners", panel="far") as many,
    ):
        timed_run(one)
        many.fit()
        rounds = [
            (timed_run(one)[0], many.page.evaluate(TIME_A_RUN, "Find a different fit")[0])
            for _ in range(5)
        ]
    ordinary, far = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"One ordinary fit {ordinary:.2f} s; a far fit {far:.2f} s, {far / ordinary:.1f}× as long"
    )

    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site}far-models/")
        button = page.locator(".far-toy button")
        button.focus()
        page.wait_for_selector('.far-toy[data-python="ready"]')
        times = [button.evaluate(TIME_THE_TOY) for _ in range(4)]
    print(f"The toy's far fits: {min(times):.2f} to {max(times):.2f} s")


def scaling(browser: Browser, site: str) -> None:
    times = []
    for seeds in 20, 200:
        with warm_lab(browser, site, 2, neurons=(3, 6), replicates=seeds, epochs=100) as lab:
            times.append(statistics.median(timed_run(lab)[0] for _ in range(3)))
    few, many = times
    print(f"100 epochs: 20 seeds {few:.2f} s, 200 seeds {many:.2f} s ({many / few:.1f}×)")


def lesson_plan(browser: Browser, site: str) -> None:
    with browser.new_context() as context:
        lab = LabPage(context.new_page(), site)
        lab.page.goto(f"{site}teach/")
        steps = lab.page.locator(".plan a[href*='run=']")
        for name, address in steps.evaluate_all("all => all.map((a) => [a.textContent, a.href])"):
            began = time.perf_counter()
            lab.page.goto(f"{address}&workers=1")
            lab.until("done")
            seconds = time.perf_counter() - began
            print(f"Lesson step, Python's start included: {seconds:4.1f} s, {name}")


def many_fits(browser: Browser, site: str) -> None:
    with warm_lab(browser, site, 2, neurons=(3, 8), replicates=1000, epochs=20) as lab:
        lab.page.evaluate(WATCH_TASKS)

        def report(doing: str) -> None:
            longest = lab.page.evaluate("[longest, longest = 0][0]")
            print(f"Longest task {doing}: {f'{longest:.0f}' if longest else 'under 50'} ms")

        lab.fit()
        report("while training 2,000 fits")
        for _ in range(10):
            lab.page.locator(".swarm > svg").press("ArrowRight")
        lab.button("Accuracy").click()
        lab.button("Table").click()
        lab.button("Look inside").click()
        lab.page.wait_for_timeout(1000)
        report("while exploring them")
        lab.button("All boundaries").click()
        lab.page.wait_for_function(
            "!document.querySelector('.overlaid path:not([d])')", polling=500
        )
        report("while overlaying them")

    with warm_lab(browser, site, 2, neurons=(4, 8), replicates=20, epochs=20) as lab:
        megabytes = []
        for _ in range(20):
            timed_run(lab)
            lab.page.evaluate("gc()")
            for worker in lab.page.workers:
                worker.evaluate("gc()")
            children = psutil.Process().children(recursive=True)
            pages = [child for child in children if "--type=renderer" in " ".join(child.cmdline())]
            megabytes.append(max(child.memory_info().rss for child in pages) / 1e6)
        print("The page's memory after runs 5, 10, 15 and 20, MB:", *map(round, megabytes[4::5]))


if __name__ == "__main__":
    main()
