"""After one visit the site needs no network, and a republished course breaks nothing."""

import re
import socket
from collections import Counter
from contextlib import suppress
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml
from playwright.sync_api import expect

from sitegen.server import Handler
from sitegen.site import build
from tests.harness.figures import until_drawn
from tests.harness.lab_page import LabPage

COURSE = Path(__file__).parents[2] / "site/course.yml"
QUICK_FIT = "neurons=3&seeds=1,2&epochs=5&workers=1"


class Host:
    """Serves a folder under a sub-path, counts what is asked for, and can lose its connection."""

    def __init__(self, folder):
        self.asked, self.down, self.stalls, self.resume = Counter(), False, None, Event()
        self.stalled = Event()
        host = self

        class Counting(Handler):
            def handle(self):
                if host.down:
                    self.connection.shutdown(socket.SHUT_RDWR)
                else:
                    with suppress(ConnectionError):
                        super().handle()

            def copyfile(self, source, outputfile):
                host.asked[self.path] += 1
                if host.stalls and re.search(host.stalls, self.path):
                    outputfile.write(source.read(100))
                    host.stalled.set()
                    host.resume.wait()
                super().copyfile(source, outputfile)

            def send_head(self):
                if host.stalls == "everything":
                    host.resume.wait()
                return super().send_head()

        handler = partial(Counting, directory=str(folder.parent))
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}/{folder.name}/"
        Thread(target=self.server.serve_forever, daemon=True).start()

    def runtime_downloads(self):
        return {count for path, count in self.asked.items() if "/assets/python/" in path}


@pytest.fixture
def host_of():
    hosts = []
    yield lambda folder: hosts.append(Host(folder)) or hosts[-1]
    for host in hosts:
        host.resume.set()
        host.server.shutdown()


@pytest.fixture
def page(new_page):
    return new_page(service_workers="allow", failed_requests=True, reduced_motion="reduce")


def until_stored(page):
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    expect(page.get_by_text("Works offline")).to_be_visible()


def go_offline(page, host):
    host.down = True
    page.context.set_offline(True)


def test_both_lesson_plans_work_offline_after_one_visit(page, public, host_of):
    host = host_of(public)
    page.goto(host.url)
    until_stored(page)
    go_offline(page, host)
    failed = []
    page.context.on(
        "requestfailed",
        lambda request: (
            request.service_worker  # its own try of the network
            or "ABORTED" in request.failure  # by leaving the page
            or failed.append(request.url)
        ),
    )

    page.goto(f"{host.url}teach/")
    assert page.locator("ol.plan").count() == 2
    links = page.locator("ol.plan a[href]").evaluate_all("(links) => links.map((a) => a.href)")
    assert len(links) >= 12
    for link in dict.fromkeys(links):
        try:
            take_step(page, link)
            assert not failed
        except Exception as error:
            error.add_note(f"At the step {link}")
            raise


def take_step(page, link):
    page.goto("about:blank")
    page.goto(link)
    address = urlsplit(link)
    expect(page.locator(".page")).to_be_visible()
    until_drawn(page)
    if address.fragment:
        expect(page.locator(":target")).to_be_attached()
    if address.path.endswith("/lab/"):
        trains = "run" in parse_qs(address.query)
        expect(page.locator("#lab")).to_have_attribute(
            "data-state", re.compile("running|done" if trains else "idle|running|done")
        )
    if address.path.endswith("/code/"):
        page.get_by_role("button", name="Run", exact=True).first.click()
        expect(page.locator("#code")).to_have_attribute("data-state", re.compile("running|done"))
    expect(page.get_by_text(re.compile("could not be (down)?loaded|not be drawn"))).to_have_count(0)


@pytest.mark.slow
def test_a_first_visit_to_the_lab_downloads_python_once(page, public, host_of):
    host = host_of(public)
    lab = LabPage(page, host.url).open(QUICK_FIT).fit()
    online = lab.fits()
    until_stored(page)
    assert host.runtime_downloads() == {1}

    go_offline(page, host)
    page.goto(f"{host.url}lab?{QUICK_FIT}&run=1")  # as typed, with no slash
    assert lab.until("done").fits().equals(online)  # this Python came from its snapshot


@pytest.mark.slow
def test_the_lab_shares_a_download_that_storing_has_begun(page, public, host_of):
    host = host_of(public)
    host.stalls = r"pyodide\.asm\.wasm"
    page.goto(host.url)
    assert host.stalled.wait(120)
    lab = LabPage(page, host.url)
    with page.context.expect_event(
        "response",
        lambda response: "asm.wasm" in response.url and not response.request.service_worker,
    ):
        lab.open(QUICK_FIT)
    host.resume.set()
    lab.fit()
    until_stored(page)
    assert host.runtime_downloads() == {1}


def publish(folder, title, seeds):
    course = yaml.safe_load(COURSE.read_bytes())
    course |= {"title": title, "chapters": ["lab"], "grid": course["grid"] | {"seeds": seeds}}
    (folder.parent / "course.yml").write_text(yaml.dump(course, sort_keys=False))
    build(folder, folder.parent / "course.yml")


def stored_fit_files(page):
    return page.evaluate("""async () => {
      const cache = await caches.open(`many-fits ${new URL("..", location.href)}`);
      const stored = (await cache.keys()).map(({ url }) => url);
      return stored.filter((url) => url.includes("assets/data/"));
    }""")


def test_a_republished_course_arrives_and_an_open_page_carries_on(page, tmp_path, host_of):
    publish(folder := tmp_path / "course", "Before", seeds=30)
    host = host_of(folder)
    lab = LabPage(page, host.url).open(QUICK_FIT).fit()
    work = lab.fits()
    until_stored(page)
    old_files = stored_fit_files(page)

    publish(folder, "After", seeds=31)
    other = page.context.new_page()
    other.goto(host.url)
    expect(other.locator(".brand")).to_have_text("After")  # at the first try
    until_stored(other)
    expect(other.get_by_text("The site was updated")).to_be_hidden()
    other.close()

    # The open page is told, and still has the files that the host has deleted.
    expect(page.get_by_text("The site was updated")).to_be_visible()
    gone = [url for url in old_files if not (folder / url.removeprefix(host.url)).exists()]
    assert gone
    assert page.evaluate("async (url) => (await fetch(url)).ok", gone[0])

    go_offline(page, host)
    page.get_by_role("button", name="Reload").click()
    expect(page.locator(".brand")).to_have_text("After")
    expect(lab.dots).to_have_count(len(work))
    assert lab.fits().equals(work)
    until_stored(page)
    assert len(stored_fit_files(page)) == len(old_files)
    assert not set(gone) & set(stored_fit_files(page))

    # On a connection that hangs, the stored page comes instead.
    host.down, host.stalls = False, "everything"
    page.context.set_offline(False)
    page.goto(host.url)
    expect(page.locator(".brand")).to_have_text("After")


def test_the_lab_trains_on_plain_http(browser, public):
    def from_disk(route):
        path = urlsplit(route.request.url).path
        route.fulfill(path=public / (f"{path}index.html" if path.endswith("/") else path)[1:])

    with browser.new_context() as context:
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        context.route("**/*", from_disk)
        page = context.new_page()
        lab = LabPage(page, "http://course.test/").open(QUICK_FIT).fit()
        assert not page.evaluate("isSecureContext")
        assert len(lab.fits()) == 2
        assert not errors
