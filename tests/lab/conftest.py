import pytest

from tests.harness.lab_page import LabPage


@pytest.fixture
def new_lab(new_page, site_url):
    """new_lab(python=False) never gets its runtime, as on a very slow connection."""

    def make(python=True, **options):
        page = new_page(**options)
        if not python:
            page.route("**/assets/python/*", lambda route: None)
        return LabPage(page, site_url)

    return make


@pytest.fixture
def lab(new_lab):
    return new_lab()
