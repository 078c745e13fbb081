"""Firefox and WebKit give Chromium's scores, and keep them. See docs/development.md."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.harness.lab_page import LabPage

QUERY = "knots=-10,-7;-4,6;3,-6;10,7&neurons=3,8&seeds=1,2&workers=1"
READ_TABLE = "return [...document.querySelectorAll('.fits tbody td')].map((td) => td.textContent)"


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


def finished_table(driver, ended="#lab:is([data-state=done], [data-state=error])"):
    wait = WebDriverWait(driver, 180)
    root = wait.until(lambda _: driver.find_element("css selector", ended))
    assert root.get_attribute("data-state") != "error", root.text
    driver.find_element("xpath", "//button[.='Table']").click()
    return wait.until(lambda _: driver.execute_script(READ_TABLE))


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_shared_link_gives_chromiums_scores_and_a_reload_keeps_them(new_page, site_url, start):
    lab = LabPage(new_page(), site_url).open(QUERY).fit()
    lab.page.wait_for_url("**run=1")
    lab.button("Table").click()
    lab.button("Seed").wait_for()
    expected = lab.page.evaluate(f"() => {{ {READ_TABLE} }}")
    assert len(expected) == 4 * 5

    with start() as driver:
        driver.get(f"{lab.page.url}&workers=1")
        assert finished_table(driver) == expected
        WebDriverWait(driver, 60).until(lambda _: driver.execute_script("return history.state"))
        driver.refresh()
        assert finished_table(driver, "#lab[data-state=idle]") == expected  # and nothing trained
