"""A class of 120 pasted seeds, beside the same fits from "Fit models"."""

import random
import statistics

from benchmarks.lab import TIME_A_RUN
from tests.harness.browser import served_site
from tests.harness.lab_page import LabPage

STUDENTS = 120
ROUNDS = 3


def main() -> None:
    seeds = random.Random(0).sample(range(1, 100_000), STUDENTS)
    chat = "\n".join(f"10:42 From Student {n} to Everyone: {seed}" for n, seed in enumerate(seeds))
    with served_site() as (browser, site, _):
        lab = LabPage(browser.new_page(), site)
        lab.open(f"neurons=3&seeds={','.join(map(str, seeds))}&workers=2").until_workers(2)
        times: dict[str, list[list[float]]] = {"Show the class": [], "Fit models": []}
        for _ in range(ROUNDS):  # they take turns, so that a noisy machine slows both alike
            lab.button("The whole class").click()
            lab.page.get_by_label("Paste their seeds or links").fill(chat)
            times["Show the class"].append(timed_press(lab, "Show the class"))
            lab.button("Close The whole class").click()
            times["Fit models"].append(timed_press(lab, "Fit models"))
    for name, rounds in times.items():
        last, first = map(statistics.median, zip(*rounds, strict=True))
        print(f"{name}, {STUDENTS} seeds: first dots after {first:.2f} s, all after {last:.2f} s")


def timed_press(lab: LabPage, name: str) -> list[float]:
    """Seconds from pressing the button to the last fit, and to the first dot."""
    seconds: list[float] = lab.page.evaluate(TIME_A_RUN, name)
    lab.button("Clear").click()
    lab.button("Dismiss").click()
    return seconds


if __name__ == "__main__":
    main()
