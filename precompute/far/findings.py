"""From every fold's fits to one result: pooled accuracies, verdicts, audits and the curve."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import confusion_matrix

from precompute.far import audits
from precompute.far.conclusion import conclude
from precompute.far.fitting import Fit
from precompute.far.plan import Plan
from precompute.far.verdicts import given_up, interval, recalls, verdict
from precompute.formats.far import Baselines, CurvePoint, Failure, FarResult, Kind, Method, Model

FREE = 0.01  # of accuracy: the most that shuffling may cost a model that has let go
KINDS: dict[Method, Kind] = {"control": "control", "ban": "banned", "named": "banned"}
ORDER: list[Method] = ["control", "reliance", "hinge", "ban", "named", "paper", "printed"]


@dataclass(frozen=True, eq=False)
class Evidence:
    plan: Plan
    models: dict[str, list[Fit]]  # by name, then by fold
    failures: list[Failure]
    logistic_validation: float
    logistic_test: float
    top_alone: dict[str, float]
    random_sets: list[float]


def summarise(evidence: Evidence) -> FarResult:
    plan, data, judge = evidence.plan, evidence.plan.data, _Judge(evidence)
    names = sorted(evidence.models, key=lambda name: ORDER.index(evidence.models[name][0].method))
    models = [judge.model(name) for name in names]
    chain = [model for model in models if model.method == plan.settings.method]
    predicted = np.array([judge.predicted[name] for name in names])
    controls_accuracy = interval(judge.controls_right, data.groups)
    no_gap = interval(np.zeros(len(data.labels)), data.groups)
    start = CurvePoint(
        step=0,
        old_count=0,
        accuracy=controls_accuracy,
        gap=no_gap,
        verdict=verdict(no_gap, plan.settings.margin, False, judge.has_signal),
    )
    failed = {failure.name for failure in evidence.failures}
    result = FarResult(
        source=data.source,
        label=data.label,
        notes=plan.notes,
        settings=plan.settings,
        top=plan.top,
        features=data.features,
        marked=list(data.marked),
        classes=data.classes,
        patients=data.patients,
        labels=data.labels.tolist(),
        test_fold=judge.pooled(np.full(len(f.test), f.number) for f in plan.folds).tolist(),
        models=models,
        failures=evidence.failures,
        ran_out=len(chain) < plan.settings.chain_length and f"far-{len(chain) + 1}" not in failed,
        controls_accuracy=controls_accuracy,
        has_signal=judge.has_signal,
        baselines=Baselines(
            majority=(data.labels == 0).mean(),
            logistic_validation=evidence.logistic_validation,
            logistic_test=evidence.logistic_test,
            controls_validation=fmean(
                [f.validation_accuracy for m in models if m.kind == "control" for f in m.folds]
            ),
            random_sets=evidence.random_sets,
        ),
        curve=[start, *map(_curve_point, chain)],
        disagreement=[(predicted != row).sum(1).tolist() for row in predicted],
        cluster_agreement=audits.cluster_agreement([evidence.models[name][0] for name in names]),
        conclusion=[],
    )
    return result.model_copy(update={"conclusion": conclude(result)})


class _Judge:
    """Holds each model against the controls' mean, patient by patient."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.plan, self.fits = evidence, evidence.plan, evidence.models
        self.labels, self.groups = self.plan.data.labels, self.plan.data.groups
        self.predicted = {
            name: self.pooled(fit.predicted for fit in fits) for name, fits in self.fits.items()
        }
        self.right = {name: 1.0 * (row == self.labels) for name, row in self.predicted.items()}
        self.controls = [name for name, fits in self.fits.items() if fits[0].method == "control"]
        self.controls_right = np.mean([self.right[name] for name in self.controls], 0)
        self.controls_recall = np.bincount(self.labels, self.controls_right) / np.bincount(
            self.labels
        )
        self.has_signal = interval(self.controls_right - (self.labels == 0), self.groups).low > 0

    def pooled(self, by_fold: Iterable[NDArray[Any]]) -> NDArray[Any]:
        """Values for each fold's test rows, as one array in the table's order."""
        rows = np.concatenate([fold.test for fold in self.plan.folds])
        return np.concatenate(list(by_fold))[np.argsort(rows)]

    def model(self, name: str) -> Model:
        fits, right, predicted = self.fits[name], self.right[name], self.predicted[name]
        first, is_control = fits[0], name in self.controls
        references = [c for c in self.controls if c != name] if is_control else first.references
        gap = interval(right - self.controls_right, self.groups)
        recall = recalls(self.labels, predicted)
        lost = given_up(recall, self.controls_recall)
        shuffled = self.pooled(fit.right_when_shuffled for fit in fits)
        shuffle_cost = interval(right - shuffled, self.groups)
        overlapping = any(np.isin(fit.summary.top, fit.old).any() for fit in fits)
        is_far = first.method == self.plan.settings.method
        twin = self.right.get(f"banned-{first.step}") if is_far else None
        patient_map = audits.facing(first.patient_map, self.fits[self.controls[0]][0].patient_map)
        map_x, map_y = patient_map.astype(float).round(3).T.tolist()
        return Model(
            name=name,
            kind=KINDS.get(first.method, "far"),
            method=first.method,
            step=first.step,
            references=references,
            accuracy=interval(right, self.groups),
            gap=gap,
            verdict=verdict(gap, self.plan.settings.margin, bool(lost), self.has_signal),
            balanced_accuracy=recall.mean(),
            recall=recall.tolist(),
            given_up=lost,
            confusion=confusion_matrix(self.labels, predicted).tolist(),
            predicted=predicted.tolist(),
            against_ban=None if twin is None else interval(right - twin, self.groups),
            importance=[float(f"{value:.5g}") for value in first.importance.tolist()],
            rank=audits.ranks(first.importance).tolist(),
            old=first.old.tolist(),
            without=np.flatnonzero(sum(fit.importance for fit in fits) == 0).tolist(),
            overlaps=audits.overlaps(first, [self.fits[r][0] for r in references], self.plan.top),
            shuffled_accuracy=shuffled.mean(),
            shuffle_cost=shuffle_cost,
            let_go=not overlapping and shuffle_cost.estimate <= FREE,
            top_alone=self.evidence.top_alone[name],
            stand_ins=audits.stand_ins(first, self.plan.folds[0]),
            map_x=map_x,
            map_y=map_y,
            cluster=first.clusters.tolist(),
            folds=[fit.summary for fit in fits],
        )


def _curve_point(model: Model) -> CurvePoint:
    return CurvePoint(
        step=model.step,
        old_count=fmean([fold.old_count for fold in model.folds]),
        accuracy=model.accuracy,
        gap=model.gap,
        verdict=model.verdict,
    )
