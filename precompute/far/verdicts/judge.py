"""Holding each model against the controls' mean, patient by patient.

A patient's score is the mean over the repeats. So repeats steady an estimate, but are never
counted as more patients.
"""

from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from precompute.far.dataset import Positions
from precompute.far.study.evidence import Evidence
from precompute.far.study.fitting import Fit
from precompute.far.verdicts import audits
from precompute.far.verdicts.gaffke import Floats
from precompute.far.verdicts.rules import FREE, Referee, given_up
from precompute.far.verdicts.scores import Scorer
from precompute.formats.study import Kind, Model, Repeat, Role

KINDS: dict[Role, Kind] = {
    "control": "control",
    "far": "far",
    "paper": "far",
    "twin": "banned",
    "named": "banned",
}


class Judge:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.data = evidence, evidence.plan.data
        settings, labels = evidence.plan.design.settings, self.data.labels
        self.scorer = Scorer(settings.score, labels, self.data.groups)
        self.first_repeat = evidence.audits[: settings.folds]
        self.scores = {  # (repeat, row)
            name: evidence.pooled(fit.scores for fit in evidence.fits(name))
            for name in evidence.models
        }
        self.controls_by_repeat = np.mean([self.scores[name] for name in evidence.controls], 0)
        self.controls: Floats = self.controls_by_repeat.mean(0)
        right = np.mean([self._predicted(name) == labels for name in evidence.controls], (0, 1))
        self.controls_recall = recalls(labels, right)
        self.referee = Referee(settings.margin, self.scorer.beats_guessing(self.controls))

    def model(self, name: str) -> Model:
        """Far models must be asked for in their order."""
        evidence, scorer, labels = self.evidence, self.scorer, self.data.labels
        fits, scores = evidence.fits(name), self.scores[name].mean(0)
        place, predicted = fits[0].place, self._predicted(name)
        right = (predicted == labels).mean(0)
        recall, gap = recalls(labels, right), scorer.difference(scores, self.controls)
        lost = given_up(recall, self.controls_recall)
        decide = self.referee.next_in_chain if place.role == "far" else self.referee.verdict
        verdict, withheld = decide(gap, bool(lost))
        twin = self.scores.get(f"banned-{place.step}") if place.role == "far" else None
        shuffled = evidence.pooled(fit.shuffled_scores for fit in fits).mean(0)
        shuffle_cost = scorer.difference(scores, shuffled)
        overlapping = any(np.isin(fit.summary.top, fit.old).any() for fit in fits)
        importance, top = np.mean([fit.importance for fit in fits], 0), evidence.top([name])
        references, old = fits[0].references, self._old(fits)
        if place.role == "control":
            references, old = [other for other in evidence.controls if other != name], sorted(top)
        classes = len(self.data.classes)
        confusion = np.bincount(labels * classes + predicted[0], minlength=classes**2)
        at = list(evidence.models).index(name)
        return Model(
            name=name,
            role=place.role,
            kind=KINDS[place.role],
            penalty=place.penalty,
            step=place.step,
            references=references,
            score=scorer.interval(scores),
            gap=gap,
            verdict=verdict,
            withheld=withheld,
            by_repeat=[
                Repeat(score=scorer.mean(own), gap=scorer.mean(own - controls))
                for own, controls in zip(self.scores[name], self.controls_by_repeat, strict=True)
            ],
            against_ban=None if twin is None else scorer.difference(scores, twin.mean(0)),
            accuracy=Scorer("accuracy", labels, self.data.groups).interval(right),
            balanced_accuracy=recall.mean(),
            recall=recall.tolist(),
            given_up=lost,
            confusion=confusion.reshape(classes, classes).tolist(),
            predicted=predicted[0].tolist(),
            top=top,
            top_share=_top_share(fits),
            importance=[value and float(f"{value:.5g}") for value in importance.tolist()],
            rank=audits.ranks(importance),
            old=old,
            without=np.flatnonzero(self.weightless([name])).tolist(),
            overlaps=audits.overlaps(
                fits, list(map(evidence.fits, references)), evidence.plan.design.top
            ),
            shuffled_score=scorer.mean(shuffled),
            shuffle_cost=shuffle_cost,
            let_go=not overlapping and shuffle_cost.estimate <= FREE,
            top_alone=scorer.mean(evidence.pooled(a.top_alone[at] for a in self.first_repeat)[0]),
            stand_ins=audits.stand_ins(old, top, evidence.plan.folds[0]),
            patient_map=audits.patient_map(fits[0], evidence.fits(evidence.controls[0])[0]),
            folds=[fit.summary for fit in fits],
        )

    def weightless(self, names: list[str]) -> NDArray[np.bool_]:
        """(feature,): whether no fit of these models has any weight on it."""
        fits = [fit for name in names for fit in self.evidence.models[name]]
        return np.asarray(~np.any([fit.importance for fit in fits], 0))

    def _predicted(self, name: str) -> Positions:
        """(repeat, row)"""
        return self.evidence.pooled(fit.predicted for fit in self.evidence.fits(name))

    def _old(self, fits: list[Fit]) -> list[int]:
        """What the printed short list was denied, or what the model was denied in most splits."""
        if self.evidence.plan.design.settings.short_lists:
            return list(map(int, self.evidence.models[fits[0].place.name][-1].old))
        times = np.bincount(np.concatenate([fit.old for fit in fits]))
        return np.flatnonzero(2 * times >= len(fits)).tolist()


def recalls(labels: Positions, right: Floats) -> Floats:
    """(class,): 0 for a class with no rows."""
    return np.asarray(np.bincount(labels, right) / np.bincount(labels).clip(1))


def _top_share(fits: list[Fit]) -> float | None:
    totals = [
        (fit.importance[fit.top].sum(dtype=float), fit.importance.sum(dtype=float)) for fit in fits
    ]
    shares = [own / whole for own, whole in totals if whole]
    return round(fmean(shares), 4) if shares else None
