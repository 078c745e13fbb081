"""The built site, served under a sub-path, in real Chromium."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from hypothesis import settings
from playwright.sync_api import expect

from precompute.formats.course import load_course
from precompute.formats.seed_grid import read_grid
from sitegen.server import start_server
from sitegen.site import build
from tests.harness.browser import chromium

SITE = Path(__file__).parents[1] / "site"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30)
settings.load_profile("seeded")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def shared_data():
    """Other people's data, which is not in the repository."""
    folder = Path(__file__).parents[2] / "shared/data"
    if not folder.is_dir():
        pytest.skip(f"needs the reference data in {folder}")
    return folder


@pytest.fixture(scope="session")
def serve():
    """serve(folder) is that folder's address, which has a sub-path, as on GitHub Pages."""
    servers = []

    def address(folder):
        servers.append(start_server(folder.parent, 0))
        return f"http://127.0.0.1:{servers[-1].server_port}/{folder.name}/"

    yield address
    for server in servers:
        server.shutdown()


@pytest.fixture(scope="session")
def public(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "course"
    build(folder)
    return folder


@pytest.fixture(scope="session")
def site_url(serve, public):
    return serve(public)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def new_page(browser):
    """new_page(**context options) is a page in a fresh profile.

    The test fails if the page throws, asks another host for anything, or logs an error. Pass
    failed_requests=True where the test makes requests fail, since Chromium logs those. The site is
    stored for offline use only with service_workers="allow".
    """
    contexts, problems = [], []

    def make(failed_requests=False, **options):
        def logged(message):
            excused = failed_requests and "Failed to load resource" in message.text
            if message.type == "error" and not excused:
                problems.append(message.text)

        def requested(request):
            if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
                problems.append(f"asked for {request.url}")

        usual = {"viewport": {"width": 1366, "height": 680}, "service_workers": "block"}
        context = browser.new_context(**usual | options)
        context.set_default_timeout(60_000)
        context.on("console", logged)
        context.on("request", requested)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture(scope="session")
def check_access():
    """check_access(page) fails on axe-core's serious findings, or if the page scrolls sideways."""
    axe = (SITE.parent / "node_modules/axe-core/axe.min.js").read_text("utf-8")

    def check(page):
        page.evaluate(axe)
        found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        serious = [rule for rule in found if rule["impact"] in ("serious", "critical")]
        assert not [(rule["id"], rule["nodes"][0]["html"]) for rule in serious]
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return check


@pytest.fixture(scope="session")
def course():
    return load_course(SITE / "course.yml")


@pytest.fixture(scope="session")
def grid(course):
    return read_grid(course, SITE / "results").fits
