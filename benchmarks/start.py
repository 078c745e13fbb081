"""How soon Python is ready on a first and a second visit, beside stock Pyodide with NumPy."""

import re
import shutil
import sys
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import numpy as np
from playwright.sync_api import sync_playwright

from sitegen import npm
from sitegen.project import find_root
from sitegen.runtime import numpy_wheel
from sitegen.server import Handler
from sitegen.site import build
from tests.harness.browser import chromium_path

ROUNDS = 5
LINGER_MS = 3000  # on a first visit, for the browser to fill its caches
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


class Caching(Handler):
    cache_control = "max-age=600"  # as on GitHub Pages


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


def visits(address: str) -> tuple[float, float]:
    """Seconds on a first visit, and on a second one after the browser has been closed."""
    with TemporaryDirectory() as profile, sync_playwright() as playwright:

        def visit(linger_ms: int) -> float:
            launch = playwright.chromium.launch_persistent_context
            with launch(profile, executable_path=chromium_path()) as context:
                page = context.new_page()
                page.goto(f"{address}?workers=1")
                ready = float(page.wait_for_function(READY, polling=20).json_value()) / 1000
                page.wait_for_timeout(linger_ms)
                return ready

        return visit(LINGER_MS), visit(0)


def main(rounds: int = ROUNDS) -> None:
    with TemporaryDirectory() as temporary:
        build(folder := Path(temporary))
        add_stock_pages(folder)
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Caching, directory=temporary))
        Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}/"
        paths = "lab/", "stock/lab.html", "stock/empty.html"
        times = np.median([[visits(site + path) for path in paths] for _ in range(rounds)], axis=0)
        parts = re.findall(r"assets/python/[\w.-]+", (folder / "lab/index.html").read_text("utf-8"))
        megabytes = sum((folder / part).stat().st_size for part in set(parts)) / 1e6
    print(f"The lab's runtime is {megabytes:.1f} MB.")
    for visit, (ours, in_lab, alone) in zip(("first", "second"), times.T, strict=True):
        print(f"On a {visit} visit, Python is ready in the lab after {ours:.2f} s")
        print(f"  Stock Pyodide in the same page: {in_lab:.2f} s ({in_lab / ours:.1f}×)")
        print(f"  Stock Pyodide in an empty page: {alone:.2f} s ({alone / ours:.1f}×)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
