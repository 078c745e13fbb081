"""What each page says and draws, worked out from the results.

A page is site/pages/NAME.md. If a module here has its name (with _ for -), the page is rendered
with what its `context(inputs)` returns, and that dict's "data" is embedded for the page's script.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from precompute.formats.course import Course, Result
from precompute.formats.seed_grid import SeedGrid, read_grid
from precompute.formats.study_files import MetabricResults, read_metabric
from sitegen.assets import Assets


@dataclass(frozen=True)
class Inputs:
    course: Course
    results: Path
    spare_results: Path | None  # the built-in course's, for a course that has computed none
    assets: Assets
    python: Mapping[str, object]  # for site/src/python/pool.ts, on pages that train
    # Each figure's props, by its name and settings, since several pages may place the same one.
    figures_made: dict[tuple[str, str], Mapping[str, Any]] = field(default_factory=dict)

    @cached_property
    def grid(self) -> SeedGrid:
        return self._read("seeds", partial(read_grid, self.course))

    @cached_property
    def metabric(self) -> MetabricResults:
        read = partial(read_metabric, self.course.metabric, course=self.course.path)
        return self._read("metabric", read)

    def with_results(self, result: Result | None) -> Inputs:
        """These inputs, for a figure that draws `result` even if no chapter does."""
        if result is None or self.course.needs(result):
            return self
        return replace(self, course=self.course.model_copy(update={"extra_results": [result]}))

    def _read[Read](self, folder: str, read: Callable[[Path], Read]) -> Read:
        if not self.spare_results or (self.results / folder).exists():
            return read(self.results)
        with suppress(ValueError):
            return read(self.spare_results)
        try:
            return read(self.results)
        except ValueError as error:
            why = f"The results that come with Many Fits do not cover {self.course.path}"
            raise type(error)(f"{why}, and {error}") from None
