"""All that a study's tasks found, before anything is concluded from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from precompute.far.study.baselines import LinearBaseline
from precompute.far.study.fitting import Fit
from precompute.far.study.plan import Plan
from precompute.far.study.substitutes import Trial
from precompute.far.verdicts.gaffke import Floats
from precompute.formats.study import Failure


@dataclass(frozen=True, eq=False)
class Audit:
    """One split's audits. Only the first repeat has `top_alone` and `random_sets`."""

    baseline: LinearBaseline
    trials: list[Trial]  # by tested feature
    top_alone: list[Floats]  # by model, then by test row
    random_sets: list[Floats]
    free_choice: list[int] | None = None  # the list that it would choose, but for a signature


@dataclass(frozen=True, eq=False)
class Evidence:
    plan: Plan
    models: dict[str, list[Fit]]  # by name, then by split, with the fit on all rows last
    failures: list[Failure]
    audits: list[Audit]  # by split

    @cached_property
    def controls(self) -> list[str]:
        return [name for name, fits in self.models.items() if fits[0].place.role == "control"]

    @cached_property
    def tested(self) -> list[int]:
        """The features that get a row of their own: the controls' list."""
        return self.top(self.controls)

    def fits(self, name: str) -> list[Fit]:
        """A model's cross-validated fits."""
        return self.models[name][: len(self.plan.folds)]

    def top(self, names: Sequence[str]) -> list[int]:
        """The list to print for these models: refitted on all rows, or named most often."""
        if self.plan.design.settings.short_lists:
            return self.models[names[0]][-1].summary.top
        fits = [fit for name in names for fit in self.fits(name)]
        importance = np.sum([fit.importance for fit in fits], 0)
        named = np.array([feature for fit in fits for feature in fit.summary.top], np.intp)
        times = np.bincount(named, minlength=len(importance))
        order = np.lexsort((-importance, -times))[: self.plan.design.top]
        return [int(feature) for feature in order if times[feature]]

    def pooled(self, by_split: Iterable[NDArray[Any]]) -> NDArray[Any]:
        """(repeat, row), from values for each split's test rows. Later repeats may be left out."""
        values = np.concatenate(list(by_split)).reshape(-1, len(self.plan.data.labels))
        return np.take_along_axis(values, self._row_order[: len(values)], 1)

    @cached_property
    def _row_order(self) -> NDArray[np.intp]:
        rows = np.concatenate([fold.test for fold in self.plan.folds])
        return rows.reshape(-1, len(self.plan.data.labels)).argsort(1)
