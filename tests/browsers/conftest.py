"""Firefox and WebKit, driven by Selenium. docs/development.md says how to install them."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver


def needed(program):
    return shutil.which(program) or pytest.fail(f"{program} is not on PATH")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or needed("firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(needed("geckodriver")))


def webkit():
    assert os.environ.get("DISPLAY"), "WebKitGTK needs a display: xvfb-run make test-browsers"
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(needed("WebKitWebDriver")))


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1366, 768)
        yield driver
