"""Drive the code page as a student would, for the benchmarks and the tests."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pandas as pd
from playwright.sync_api import Locator, Page

MINUTES = 60_000


@dataclass(frozen=True)
class CodePage:
    page: Page
    site: str

    def open(self, query: str = "") -> Self:
        self.page.goto(f"{self.site}code/?{query}")
        self.editor.wait_for()
        return self

    def until(self, *states: str) -> Self:
        either = ", ".join(f'#code[data-state="{state}"]' for state in states)
        self.page.wait_for_selector(either, timeout=4 * MINUTES)
        return self

    def until_workers(self, count: int) -> Self:
        self.page.wait_for_selector(f'#code[data-workers-ready="{count}"]', timeout=2 * MINUTES)
        return self

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def write(self, code: str) -> Self:
        """Select all, and paste `code` over it."""
        self.editor.focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)
        return self

    def run(self) -> Self:
        self.button("Run").click()
        return self.until("done", "error")

    def download(self, name: str) -> Path:
        with self.page.expect_download() as download:
            self.button(name).click()
        return download.value.path()

    def scores(self) -> pd.DataFrame:
        """F1, with a row a seed and a column a version."""
        fits = pd.read_csv(self.download("Download CSV"), engine="pyarrow")
        return fits.pivot(index="seed", columns="version", values="f1")

    @property
    def editor(self) -> Locator:
        return self.page.get_by_role("textbox", name="Python code")

    @property
    def said(self) -> Locator:
        """An error, or an exercise's outcome."""
        return self.page.locator(".code-said")

    @property
    def printed(self) -> Locator:
        return self.page.locator(".code-printed")
