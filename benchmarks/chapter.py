"""How quickly the far-models figures answer, on the site and in a report on 20,000 features.

A time runs from the event to the end of the next frame, so it includes layout and painting.
"""

import gzip
from statistics import median
from typing import Any

from playwright.sync_api import Page, Response

from precompute import find_far_models
from precompute.formats.report import report_html
from pywasm.planted import plant
from tests.harness.browser import served_site

FEATURES, ROWS = 20_000, 300
REPEATS = 20
TARGET_MS = 100

# Each action takes its turn through the elements that match, or through the values to type.
ACTIONS: dict[str, tuple[str, list[str]]] = {
    "choose a model": (".far-verdicts .model", []),
    "choose a feature": (".far-ranks .strip", []),
    "search": (".far-lookup input", ["a", "cdk1", "x", "x1", "cd", "x19"]),
    "move k": (".far-compare input", [str(k) for k in range(5, 101, 5)]),
    "step through splits": (".far-ranks .line button", []),
    "recolour the maps": (".far-patients fieldset button", []),
}
TIMED = """async ([selector, values, turn]) => {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const all = document.querySelectorAll(selector);
  const control = all[turn % all.length];
  control.scrollIntoView({ block: "center" });
  await frame();
  const start = performance.now();
  if (values.length) {
    control.value = values[turn % values.length];
    control.dispatchEvent(new Event("input", { bubbles: true }));
  } else control.click();
  await frame();
  return performance.now() - start;
}"""


def wide_report() -> bytes:
    """The default number of models, briefly trained: only the result's size matters here."""
    sample = plant([0.3], 400, FEATURES - 400).sample(ROWS, 0)
    training = {"hidden": (8, 8), "supervised_steps": 200, "clustered_steps": 25, "batch": 32}
    labels = ["yes" if label else "no" for label in sample.labels]
    sizes: dict[str, Any] = {"folds": 2, "repeats": 1, "jobs": 1}
    return report_html(find_far_models(sample.points, labels, **sizes, training=training))


def measure(page: Page, title: str, url: str) -> None:
    responses: list[Response] = []
    page.on("response", lambda response: responses.append(response))
    page.goto(url, wait_until="networkidle")
    page.wait_for_selector(".far-lookup")
    sizes = [len(gzip.compress(response.body(), 6)) for response in responses]
    print(f"\n{title}: {sum(sizes) / 1e6:.2f} MB gzipped")
    print(f"  {'':<20}{'median':>10}{'slowest':>10}   target {TARGET_MS} ms")
    for name, action in ACTIONS.items():
        if not page.locator(action[0]).count():
            continue  # this page has no such control
        times = [page.evaluate(TIMED, [*action, turn + 1]) for turn in range(REPEATS)]
        outcome = "met" if max(times) < TARGET_MS else "missed"
        print(f"  {name:<20}{median(times):>7.0f} ms{max(times):>7.0f} ms   {outcome}")


def main() -> None:
    with served_site() as (browser, site, folder):
        report = folder / "report.html"
        report.write_bytes(wide_report())
        measure(browser.new_page(service_workers="block"), "The chapter", f"{site}far-models/")
        measure(
            browser.new_page(service_workers="block"),
            "The chapter's second page",
            f"{site}far-details/",
        )
        measure(
            browser.new_page(service_workers="block"),
            f"A report on {FEATURES:,} features",
            report.as_uri(),
        )


if __name__ == "__main__":
    main()
