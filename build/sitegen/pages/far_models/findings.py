"""Counts and means for the prose. The outcome and every verdict are the study's own."""

from collections.abc import Iterable, Sequence
from itertools import combinations, takewhile
from statistics import fmean, median

from precompute.formats.study import CurvePoint, FarResult, FeatureRow, Interval, Model

NEARLY_ALL = 0.8  # of the controls' lead over guessing


class Findings:
    def __init__(self, study: FarResult) -> None:
        self.study = study
        self.controls = study.by_role("control")
        self.chain = study.by_role("far")
        self.far = self.chain[: max(1, study.settings.far)]  # those that the figures lead with
        self.twins = study.by_role("twin")
        self.paper = [model for model in study.by_role("paper") if model.penalty == "hinge"]
        self.printed = [model for model in study.by_role("paper") if model.penalty == "printed"]
        self.splits = range(len(self.controls[0].folds))
        self.lead = study.controls_score.estimate - study.baselines.chance

    @property
    def favourite(self) -> int:
        """The first control's most important gene: the one in Joshua's draft."""
        importance = self.controls[0].importance
        return importance.index(max(importance))

    def row(self, gene: int) -> FeatureRow | None:
        return next((row for row in self.study.feature_rows if row.feature == gene), None)

    def genes_that_are(self, *answers: str) -> list[int]:
        return [row.feature for row in self.study.feature_rows if row.answer in answers]

    @property
    def nearly_as_well(self) -> bool:
        """Whether the first far model keeps most of the lead, even at the end of its interval."""
        if not (self.study.has_signal and self.far and self.far[0].let_go):
            return False
        return self._keeps_the_lead(self.far[0].gap)

    @property
    def last_near(self) -> CurvePoint:
        """The curve's last point before one that loses more of the lead than that."""
        controls, *far = self.study.curve
        return [controls, *takewhile(lambda point: self._keeps_the_lead(point.gap), far)][-1]

    def _keeps_the_lead(self, gap: Interval) -> bool:
        return 1 + gap.low / self.lead >= NEARLY_ALL

    def is_close_call(self, model: Model) -> bool:
        """Whether its interval ends so near the margin that another seed could tip its verdict."""
        margin = self.study.settings.margin
        return abs(model.gap.low + margin) < margin / 3

    def in_any(self, models: Iterable[Model], split: int) -> set[int]:
        return {gene for model in models for gene in model.folds[split].top}

    def in_every_control(self, split: int) -> set[int]:
        return set.intersection(*(set(model.folds[split].top) for model in self.controls))

    @property
    def in_every_fit(self) -> set[int]:
        return set.intersection(*map(self.in_every_control, self.splits))

    @property
    def usual_core(self) -> float:
        return fmean(len(self.in_every_control(split)) for split in self.splits)

    def usually_named(self, models: Sequence[Model]) -> float:
        """How many genes these models' lists hold between them, in a mean split."""
        return fmean(len(self.in_any(models, split)) for split in self.splits)

    def usually_shared(self, models: Sequence[Model]) -> float:
        """How many of those are in a control's list too."""
        return fmean(
            len(self.in_any(models, split) & self.in_any(self.controls, split))
            for split in self.splits
        )

    @property
    def shared_by_seeds(self) -> float:
        """How many genes two controls' lists share in one split."""
        pairs = combinations(self.controls, 2)
        return fmean(
            len({*one.folds[split].top} & {*other.folds[split].top})
            for one, other in pairs
            for split in self.splits
        )

    @property
    def shared_by_splits(self) -> float:
        """How many genes a control's lists share between two splits."""
        return fmean(
            len({*one.top} & {*other.top})
            for model in self.controls
            for one, other in combinations(model.folds, 2)
        )

    @property
    def typical_random_set(self) -> float:
        return median(self.study.baselines.random_sets)

    def random_sets_beaten(self, model: Model) -> int:
        return sum(score < model.top_alone for score in self.study.baselines.random_sets)

    @staticmethod
    def typical_correlation(model: Model, measure: str) -> float:
        """The median size of a correlation between an old gene and its stand-in."""
        return float(median(abs(getattr(pair, measure)) for pair in model.stand_ins))

    def disagreement(self, one: Model, other: Model) -> int:
        names = [model.name for model in self.study.models]
        return self.study.disagreement[names.index(one.name)][names.index(other.name)]

    @property
    def usual_disagreement(self) -> float:
        """On how many patients another control differs from the first."""
        return fmean([self.disagreement(self.controls[0], model) for model in self.controls[1:]])
