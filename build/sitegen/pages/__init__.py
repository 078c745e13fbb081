"""What each page says and draws, worked out from the results.

A page is site/pages/NAME.md. If a module here has its name (with _ for -), the page is rendered
with what its `context(inputs)` returns, and that dict's "data" is embedded for the page's script.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from precompute.formats.course import Course, Result
from precompute.formats.far import MetabricResults, read_metabric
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

    @cached_property
    def metabric(self) -> MetabricResults:
        return read_metabric(self.course.metabric, self.results)

    def with_results(self, result: Result | None) -> "Inputs":
        """These inputs, for a figure that draws `result` even if no chapter does."""
        if result is None or self.course.needs(result):
            return self
        return replace(self, course=self.course.model_copy(update={"extra_results": [result]}))
