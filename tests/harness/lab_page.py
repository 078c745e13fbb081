"""Drive the lab as a student would, for the benchmarks and the tests."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pandas as pd
from playwright.sync_api import Locator, Page

MINUTES = 60_000


@dataclass(frozen=True)
class LabPage:
    page: Page
    site: str

    def open(self, query: str = "") -> Self:
        self.page.goto(f"{self.site}lab/?{query}")
        self.page.locator("#lab .bench").wait_for()
        return self

    def until(self, state: str) -> Self:
        self.page.wait_for_selector(f'#lab[data-state="{state}"]', timeout=2 * MINUTES)
        return self

    def until_workers(self, count: int) -> Self:
        self.page.wait_for_selector(f'#lab[data-workers-ready="{count}"]', timeout=2 * MINUTES)
        return self

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def unfold(self, summary: str) -> None:
        self.page.locator("summary").get_by_text(summary, exact=True).click()

    def type(self, label: str, text: str) -> None:
        """Type in a setting's field, unfolding it first, and stay in the field."""
        field = self.page.get_by_label(label, exact=True)
        if not field.is_visible():
            self.page.locator("details", has=field).locator("summary").click()
        field.fill(text)

    def fit(self) -> Self:
        self.button("Fit models").click()
        return self.until("done")

    def press(self, name: str) -> None:
        """Click a button, opening its menu first if it is in one."""
        button = self.page.get_by_role("button", name=name, exact=True, include_hidden=True)
        button.wait_for(state="attached")
        for menu in self.page.locator(".menu > details:not([open])", has=button).all():
            menu.locator("summary").click()
        self.button(name).click()

    def download(self, name: str) -> Path:
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.path()

    def fits(self) -> pd.DataFrame:
        return pd.read_csv(self.download("Download CSV"), engine="pyarrow")

    @property
    def dots(self) -> Locator:
        return self.page.locator(".fits .dot")

    @property
    def notice(self) -> Locator:
        return self.page.locator(".notice")
