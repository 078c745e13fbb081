"""Do exported scripts give the lab's F1? Each takes a quarter of a minute, so this is run apart.

python -m benchmarks.scripts [SEEDS A CELL]
"""

import subprocess
import sys

from precompute.formats.course import find_site, load_course
from sitegen.links import lab_link
from tests.harness.browser import served_site
from tests.harness.lab_page import LabPage

WIDTHS = 2, 3, 5, 8


def main(seeds: int = 2) -> None:
    gaps = []
    with served_site() as (browser, site, _):
        lab = LabPage(browser.new_page(), site)
        for name, boundary in load_course(find_site() / "course.yml").boundaries.items():
            lab.page.goto(site + lab_link(boundary.knots, neurons=WIDTHS, replicates=seeds, run=1))
            fits = lab.until("done").fits().set_index(["neurons", "seed"])["f1"].to_dict()
            lab.button("Table").click()
            for row in range(len(fits)):
                lab.page.locator(".fits tbody .link").nth(row).click()
                neurons, *_, seed = lab.page.locator(".selected h3").inner_text().split()
                script = lab.download("Download PyTorch script")
                printed = subprocess.check_output([sys.executable, script], text=True)
                gaps.append(abs(float(printed.split()[-1]) - fits[int(neurons), int(seed)]))
                print(f"{name}, {neurons} neurons, seed {seed}: {gaps[-1]:.4f} apart", flush=True)
    print(f"{sum(gap <= 0.002 for gap in gaps)} of {len(gaps)} are within 0.002 F1.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
