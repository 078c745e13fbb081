"""What each page says and draws, worked out from the results.

A page is site/pages/NAME.md. If a module here has its name (with _ for -), the page is rendered
with what its `context(inputs)` returns, and that dict's "data" is embedded for the page's script.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from precompute.formats.course import Course
from precompute.formats.seed_grid import SeedGrid, read_grid
from sitegen.assets import Assets


@dataclass(frozen=True)
class Inputs:
    course: Course
    results: Path
    assets: Assets
    python: Mapping[str, object]  # for site/src/python/pool.ts, on pages that train

    @cached_property
    def grid(self) -> SeedGrid:
        return read_grid(self.course, self.results)
