"""The rules that turn intervals into verdicts, and verdicts into the study's outcome."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from precompute.far.verdicts.gaffke import Floats
from precompute.formats.study import Answer, Interval, Model, Outcome, Verdict, Withheld

FREE = 0.01  # of the score: the most that shuffling may cost a model that has let go


@dataclass
class Referee:
    """Gives the verdicts of one study, or of one second cohort."""

    margin: float
    has_signal: bool  # to match controls that learnt nothing is no finding
    stopped: bool = False

    def verdict(
        self, gap: Interval, class_given_up: bool = False
    ) -> tuple[Verdict, Withheld | None]:
        if gap.low <= -self.margin:
            return "worse" if gap.high < -self.margin and self.has_signal else "inconclusive", None
        if not self.has_signal:
            return "inconclusive", "no signal"
        return ("inconclusive", "class given up") if class_given_up else ("equivalent", None)

    def next_in_chain(
        self, gap: Interval, class_given_up: bool = False
    ) -> tuple[Verdict, Withheld | None]:
        """Far models are tested in their fixed order, until one is not equivalent.

        A false claim then needs the first model that is truly worse to pass, so its chance does
        not grow with the number of models.
        """
        verdict, withheld = self.verdict(gap, class_given_up)
        if verdict != "equivalent":
            self.stopped = True
        elif self.stopped:
            return "inconclusive", "after the stop"
        return verdict, withheld


def given_up(recall: Floats, controls: Floats) -> list[int]:
    """Classes recalled under half as often as by the controls, and by over 10 points less."""
    return np.flatnonzero((recall < controls / 2) & (recall < controls - 0.1)).tolist()


def rivals(chain: Sequence[Model]) -> list[Model]:
    return list(takewhile(lambda model: model.verdict == "equivalent" and model.let_go, chain))


def outcome(chain: Sequence[Model], has_signal: bool) -> Outcome:
    """It rests on the first far model. Twins are a comparison, and not more tries."""
    if not has_signal:
        return "no signal"
    if not chain:
        return "untried"
    if chain[0].verdict == "equivalent":
        return "yes" if chain[0].let_go else "holding"
    return "worse" if chain[0].verdict == "worse" else "unsure"


def feature_answer(best: Verdict, dropped: Verdict, has_signal: bool) -> Answer:
    """From the verdicts on the best model without a feature, and on the one with no substitute."""
    if not has_signal:
        return "no signal"
    if best != "equivalent":
        return "needed" if best == "worse" else "unsure"
    return "spare" if dropped == "equivalent" else "replaceable"
