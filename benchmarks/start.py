"""How soon Python is ready on a first visit, beside stock Pyodide with NumPy."""

import re
import shutil
import statistics
from pathlib import Path

from playwright.sync_api import Browser

from sitegen import npm
from sitegen.project import find_root
from sitegen.runtime import numpy_wheel
from tests.harness.browser import served_site

ROUNDS = 7
STOCK_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide();
await python.loadPackage(new URL("WHEEL", import.meta.url).href);
python.runPython("import numpy, numpy.random");
new BroadcastChannel("stock").postMessage("ready");
"""
LISTEN = """<script>new BroadcastChannel("stock").onmessage = () => {
  document.documentElement.dataset.workersReady = 1;
}</script>"""
READY = """document.querySelector('[data-workers-ready="1"]') && performance.now()"""


def add_stock_pages(site: Path) -> None:
    """The lab with a stock worker in place of its own, and that worker on an empty page."""
    stock = Path(shutil.copytree(npm.install(find_root()) / "pyodide", site / "stock"))
    wheel = Path(shutil.copy(numpy_wheel(), stock))
    (stock / "worker.mjs").write_text(STOCK_WORKER.replace("WHEEL", wheel.name))
    lab = (site / "lab/index.html").read_text("utf-8")
    lab = re.sub(r"assets/app/python-\w+\.js", "stock/worker.mjs", lab)
    (stock / "lab.html").write_text(lab + LISTEN, "utf-8")
    (stock / "empty.html").write_text(
        LISTEN + '<script>new Worker("worker.mjs", { type: "module" })</script>'
    )


def seconds(browser: Browser, address: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{address}?workers=1")
        return float(page.wait_for_function(READY, polling=20).json_value()) / 1000


def main() -> None:
    with served_site() as (browser, site, folder):
        add_stock_pages(folder)
        paths = "lab/", "stock/lab.html", "stock/empty.html"
        rounds = [[seconds(browser, site + path) for path in paths] for _ in range(ROUNDS)]
        megabytes = sum(part.stat().st_size for part in folder.glob("assets/python/*")) / 1e6
    ours, in_lab, alone = map(statistics.median, zip(*rounds, strict=True))
    print(f"Python is ready in the lab after {ours:.2f} s, from {megabytes:.1f} MB")
    print(f"Stock Pyodide in the same page: {in_lab:.2f} s ({in_lab / ours:.1f}×)")
    print(f"Stock Pyodide in an empty page: {alone:.2f} s ({alone / ours:.1f}×)")


if __name__ == "__main__":
    main()
