"""What a study's prose needs to know, beyond the numbers that are stored."""

from collections.abc import Iterable
from itertools import takewhile
from statistics import fmean, median
from typing import Literal

from precompute.formats.far import FarResult, Model

Outcome = Literal["no signal", "untried", "all equal", "some equal", "holding", "worse", "unsure"]


class Findings:
    """Gene lists are the first fold's, as in the figures, unless a name says otherwise."""

    def __init__(self, study: FarResult) -> None:
        self.study = study
        self.controls = study.by_method("control")
        self.chain = study.by_method(study.settings.method)
        self.far = self.chain[: max(1, study.settings.far)]  # those that the figures lead with
        self.twins = study.by_method("ban")
        self.paper = study.by_method("paper")
        self.printed = study.by_method("printed")

        self.old = self.named_by(self.controls)
        first = self.controls[0].top
        self.core = [gene for gene in first if all(gene in model.top for model in self.controls)]
        fits = [fold for model in self.controls for fold in model.folds]
        self.core_in_every_fold = [g for g in self.core if all(g in fit.top for fit in fits)]
        self.favourite = first[0]

        # A twin answers the question as well as a far model does.
        self.rivals = [model for model in self.chain + self.twins if _is_rival(model)]
        self.plateau = list(takewhile(_is_rival, self.chain))

    @property
    def outcome(self) -> Outcome:
        """What the leading far models show, taken together."""
        verdicts = {model.verdict for model in self.far}
        if not self.study.has_signal:
            return "no signal"
        if not self.far:
            return "untried"
        if any(map(_is_rival, self.far)):
            return "all equal" if all(map(_is_rival, self.far)) else "some equal"
        if "equivalent" in verdicts:
            return "holding"
        return "worse" if verdicts == {"worse"} else "unsure"

    @property
    def without_favourite(self) -> list[Model]:
        """The equivalent models that put no weight at all on the first control's top gene."""
        equivalent = (model for model in self.study.models if model.verdict == "equivalent")
        return [model for model in equivalent if self.favourite in model.without]

    @property
    def typical_random_set(self) -> float:
        return median(self.study.baselines.random_sets)

    def random_sets_beaten(self, model: Model) -> int:
        return sum(score < model.top_alone for score in self.study.baselines.random_sets)

    def shared_with_controls(self, models: Iterable[Model]) -> int:
        return len(self.named_by(models) & self.old)

    def marked_among(self, genes: Iterable[int]) -> int:
        return len(set(genes) & set(self.study.marked))

    @staticmethod
    def named_by(models: Iterable[Model]) -> set[int]:
        return {gene for model in models for gene in model.top}

    @staticmethod
    def typical_correlation(model: Model) -> float:
        """The median size of the correlation between an old gene and its stand-in."""
        return median(abs(pair.correlation) for pair in model.stand_ins)

    @staticmethod
    def weakest_class(model: Model) -> int:
        return model.recall.index(min(model.recall))

    def disagreement(self, one: Model, other: Model) -> int:
        names = [model.name for model in self.study.models]
        return self.study.disagreement[names.index(one.name)][names.index(other.name)]

    @property
    def usual_disagreement(self) -> float:
        """On how many patients another control differs from the first."""
        return fmean([self.disagreement(self.controls[0], model) for model in self.controls[1:]])


def _is_rival(model: Model) -> bool:
    return model.verdict == "equivalent" and model.let_go
