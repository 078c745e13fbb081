"""Firefox and WebKit run students' code, and keep it from the network and from storage."""

import base64
import zlib

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from tests.harness.sandbox_probe import PRINTS, other_host, probe


def run(driver, address):
    """Open the page, press Run, and return its text at the end."""
    driver.get(address)
    wait = WebDriverWait(driver, 240)
    wait.until(lambda _: driver.find_element("xpath", "//button[.='Run']")).click()
    ended = "#code:is([data-state=done], [data-state=error])"
    root = wait.until(lambda _: driver.find_element("css selector", ended))
    text = root.get_attribute("textContent")
    assert root.get_attribute("data-state") == "done", text
    return text


@pytest.mark.timeout(600)
def test_code_runs_and_reaches_nothing(site_url, driver):
    with other_host() as (host, asked):
        source = base64.urlsafe_b64encode(zlib.compress(probe(host, site_url).encode(), wbits=-15))
        text = run(driver, f"{site_url}code/?seeds=2&epochs=1&workers=1#source={source.decode()}")
        # WebKit offers the sandbox a Cache API, so what counts is that the site's is untouched.
        assert {line for line in PRINTS if line not in text} <= {"caches refused"}
        assert "2 fits, 0.9" in run(driver, f"{site_url}code/?example=tanh&seeds=2&workers=1")
        assert not asked
    stored = driver.execute_async_script("caches.keys().then(arguments[0])")
    assert stored
    assert "probe" not in stored
