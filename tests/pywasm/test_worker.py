"""What a student sees when Python fails in the browser."""

import gzip
import json

import pytest
from playwright.sync_api import expect

from tests.harness.lab_page import LabPage

QUICK = "neurons=2&seeds=1&epochs=2&workers=1&run=1"


@pytest.mark.parametrize(
    ("bug", "name"),
    [("self.misspelt", "AttributeError"), ("np.ones(2) + np.ones(3)", "ValueError")],
)
def test_a_bug_shows_its_traceback_and_is_not_called_a_lack_of_memory(browser, site_url, bug, name):
    def with_a_bug(route):
        sources = json.loads(gzip.decompress(route.fetch().body()))
        sources["pywasm/trainer.py"] = sources["pywasm/trainer.py"].replace("self.epoch += 1", bug)
        route.fulfill(body=gzip.compress(json.dumps(sources).encode()))

    with browser.new_context(service_workers="block") as context:
        logged = []
        context.on("console", lambda message: logged.append(message.text))
        context.route("**/pywasm.json*", with_a_bug)
        lab = LabPage(context.new_page(), site_url).open(QUICK).until("error")
        expect(lab.notice).to_contain_text("a bug in this site")
        [traceback] = [text for text in logged if "Traceback" in text]
        assert all(part in traceback for part in ("pywasm/trainer.py", bug, name))


def test_a_refusal_is_shown_in_its_own_words(new_page, site_url):
    lab = LabPage(new_page(), site_url).open(f"knots=-10,10;10,10&{QUICK}").until("error")
    expect(lab.notice).to_contain_text("The boundary leaves class B with no training points.")


@pytest.mark.parametrize("gone", ["**/numpy.zip*", "**/assets/app/python*"])
def test_a_runtime_file_that_has_gone_means_that_the_site_was_updated(new_page, site_url, gone):
    page = new_page(failed_requests=True, service_workers="block")
    page.context.route(gone, lambda route: route.fulfill(status=404))
    LabPage(page, site_url).open().until("error")
    expect(page.locator("#site-updated")).to_be_visible()
