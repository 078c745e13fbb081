"""The figures that a page's Jinja placed."""

from playwright.sync_api import Page, expect


def until_drawn(page: Page) -> None:
    """Wait until every figure has been drawn, or fail with the name of one that has not."""
    for holder in page.locator("[data-figure][data-module]").all():
        name = holder.get_attribute("data-figure")
        expect(holder.locator("> :not(script)").first, f"{name} is not drawn").to_be_attached()
