"""What every page does: say why it cannot run, keep embed=1, and lead on from a wrong address."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def unchecked_page(browser):
    """A page that may log errors."""
    with browser.new_context(service_workers="block") as context:
        yield context.new_page()


def test_a_site_opened_from_disk_says_how_to_serve_it(unchecked_page, public):
    unchecked_page.goto((public / "lab/index.html").as_uri())
    expect(unchecked_page.get_by_role("alert")).to_contain_text("manyfits serve")


def test_a_frame_with_too_strict_a_sandbox_says_what_to_allow(
    unchecked_page, site_url, serve, tmp_path
):
    (tmp_path / "index.html").write_text(f'<iframe sandbox="allow-scripts" src="{site_url}lab/">')
    unchecked_page.goto(serve(tmp_path))
    alert = unchecked_page.frame_locator("iframe").get_by_role("alert")
    expect(alert).to_contain_text("allow-same-origin")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"content_type": "text/plain", "body": "1"}, "sends .js files as “text/plain”"),
        ({"status": 404}, "The site was updated"),
        ({"status": 503}, "Check your connection"),
    ],
)
def test_scripts_that_do_not_load_are_explained(unchecked_page, site_url, answer, message):
    unchecked_page.route("**/assets/app/*.js", lambda route: route.fulfill(**answer))
    unchecked_page.goto(f"{site_url}lab/?embed=1")
    expect(unchecked_page.get_by_role("alert")).to_contain_text(message)


def test_a_file_that_has_gone_offers_a_reload(new_page, site_url):
    page = new_page(failed_requests=True)
    page.route("**/assets/data/*", lambda route: route.fulfill(status=404))
    page.goto(f"{site_url}lab/?workers=1")
    expect(page.locator("#site-updated")).to_be_visible()
    page.unroute("**/assets/data/*")
    page.locator("#site-updated").get_by_role("button", name="Reload").click()
    expect(page.locator(".dot").first).to_be_visible()
    expect(page.locator("#site-updated")).to_be_hidden()


def test_embed_is_kept_from_page_to_page(new_page, site_url):
    page = new_page()
    page.goto(f"{site_url}?embed=1")
    page.locator('.page a[href="teach/"]').first.click()
    expect(page).to_have_url(f"{site_url}teach/?embed=1")
    page.locator('.page a[href="../seeds/#primer"]').first.click()
    expect(page).to_have_url(f"{site_url}seeds/?embed=1#primer")
    expect(page.locator(".masthead")).to_be_hidden()


def test_a_wrong_address_leads_back_under_a_sub_path(new_page, site_url, check_access):
    page = new_page(failed_requests=True)
    assert page.goto(f"{site_url}no/such/page/").status == 404
    expect(page.get_by_role("link", name="Seeds")).to_have_attribute("href", f"{site_url}seeds/")
    check_access(page)
    page.get_by_role("link", name="Home").click()
    expect(page).to_have_url(site_url)
