"""The code page: its default experiment on two workers, and what a first visit downloads."""

import time
from statistics import median

from pywasm.numbers import duration, whole
from tests.harness.browser import served_site
from tests.harness.code_page import CodePage

REPEATS = 3
FIRST_DOT = '.code-swarm [data-row="Yours"] circle'


def main() -> None:
    starts, firsts, totals = [], [], []
    with served_site() as (browser, site, folder):
        for _ in range(REPEATS):
            with browser.new_context(service_workers="block") as context:
                began = time.perf_counter()
                code = CodePage(context.new_page(), site).open("workers=2").until_workers(1)
                starts.append(time.perf_counter() - began)
                code.until_workers(2).button("Run").hover()
                began = time.perf_counter()
                code.button("Run").click()
                code.page.wait_for_function(f"document.querySelector('{FIRST_DOT}')")
                firsts.append(time.perf_counter() - began)
                code.page.wait_for_function("document.querySelector('#code[data-state=done]')")
                totals.append(time.perf_counter() - began)
                scores = code.scores()
        sizes = {path.name: path.stat().st_size for path in folder.glob("assets/python/*")}

    agree = int(((scores["yours"] - scores["original"]).abs() <= 0.002).sum())
    own = sum(sizes[name] for name in sizes if name.startswith(("rest", "editor", "sandbox")))
    print(f"The code page, median of {REPEATS} first visits")
    print(f"  Python ready: {duration(median(starts))}")
    print(f"  Run to the first dot: {duration(median(firsts))}")
    print(f"  Run to the verdict, {len(scores)} seeds of each: {duration(median(totals))}")
    print(f"  Fits within 0.002 of the kernel's F1: {agree} of {len(scores)}")
    print(f"  Python's files: {whole(sum(sizes.values()) - own)} bytes as in the lab, and")
    print(f"  {whole(own)} for this page alone")


if __name__ == "__main__":
    main()
