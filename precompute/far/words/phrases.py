"""Scores, gaps and margins as the study's sentences write them."""

from dataclasses import dataclass

from precompute.formats.far_settings import FarSettings, Score
from precompute.formats.study import Interval, TooSmall
from pywasm import numbers

SCORE_NAMES: dict[Score, str] = {
    "accuracy": "accuracy",
    "balanced": "balanced accuracy",
    "auc": "AUC",
}


@dataclass(frozen=True)
class Phrases:
    """An accuracy is a percentage, and differs by points. An AUC is a plain number."""

    kind: Score

    @property
    def name(self) -> str:
        return SCORE_NAMES[self.kind]

    def score(self, value: float) -> str:
        return numbers.three_places(value) if self.kind == "auc" else numbers.percent(value, 1)

    def signed(self, value: float) -> str:
        if self.kind != "auc":
            return numbers.signed(value)
        return "+" * (round(value, 3) > 0) + numbers.three_places(value)

    def amount(self, value: float) -> str:
        """The size of a difference, such as a margin."""
        if self.kind == "auc":
            return numbers.three_places(value).rstrip("0").removesuffix(".")
        points = numbers.points(value)
        return f"{points} {'point' if points == '1' else 'points'}"

    def score_with_interval(self, score: Interval) -> str:
        low, high = self.score(score.low), self.score(score.high)
        return f"{self.score(score.estimate)} (95% interval {low} to {high})"

    def gap(self, gap: Interval) -> str:
        unit = "" if self.kind == "auc" else " points"
        low, high = self.signed(gap.low), self.signed(gap.high)
        return f"{self.signed(gap.estimate)}{unit} (95% interval {low} to {high})"


def too_small_sentence(
    too_small: TooSmall, settings: FarSettings, rows: int, groups: int | None
) -> str:
    amount = Phrases(settings.score).amount
    size = numbers.counted(rows, "row") + (
        f" in {numbers.counted(groups, 'group')}" if groups else ""
    )
    alike = ", in groups of the same sizes," if groups else ""
    return (
        f"With {size}, this table is too small for a margin of "
        f"{amount(settings.margin)}: an equally good model would probably be inconclusive. It can "
        f"support a margin of about {amount(too_small.supported_margin)}, and it would need about "
        f"{numbers.whole(too_small.rows_needed)} rows{alike} for {amount(settings.margin)}, or "
        "more if the models often disagree."
    )
