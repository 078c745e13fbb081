import pytest

from tests.harness.code_page import CodePage


@pytest.fixture
def code(new_page, site_url):
    return CodePage(new_page(), site_url)
