"""The system's Chromium, for the benchmarks and the tests."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from sitegen.server import start_server
from sitegen.site import build

NAMES = "chromium", "chromium-browser", "google-chrome", "chrome"
# The address bar's pop-ups take half a second in every new profile, and would compete with a
# benchmark for the cores. This list replaces Playwright's, so it also stops background requests.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,AimEnabled,PaintHolding,"
    "HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"
)
FLAGS = "--js-flags=--expose-gc", f"--disable-features={UNWANTED}"


def chromium_path() -> str:
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        raise FileNotFoundError("Install Chromium or Chrome, or set CHROMIUM to its path.")
    return path


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)


@contextmanager
def served_site() -> Iterator[tuple[Browser, str, Path]]:
    """A browser, and the address and folder of a fresh build."""
    with TemporaryDirectory() as temporary, chromium() as browser:
        build(folder := Path(temporary))
        yield browser, f"http://127.0.0.1:{start_server(folder, 0).server_port}/", folder
