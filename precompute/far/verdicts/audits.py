"""Checks on what a model's features and patient map have in common with other models'."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.linalg import orthogonal_procrustes
lazy from sklearn.metrics import adjusted_rand_score

from precompute.far.dataset import Positions, Values
from precompute.far.study.fitting import Fit
from precompute.far.study.folds import Fold
from precompute.formats.study import Overlap, PatientMap, StandIn

DEPTHS = 10, 25, 50, 100


def ranks(importance: Values) -> list[int | None]:
    """1 for the most important. A feature with no weight has no rank."""
    ranked: list[int | None] = [None] * len(importance)
    for rank, feature in enumerate(_ranked(importance).tolist(), 1):
        ranked[feature] = rank
    return ranked


def overlaps(fits: Sequence[Fit], references: Sequence[Sequence[Fit]], top: int) -> list[Overlap]:
    """`references` holds each reference's fits, split by split as `fits` are."""
    if not references:
        return []
    depths = sorted({top, *(k for k in DEPTHS if k < len(fits[0].importance))})
    shared = np.zeros(len(depths))
    for fit, *others in zip(fits, *references, strict=True):
        own, *theirs = (_ranked(each.importance)[: depths[-1]].tolist() for each in (fit, *others))
        for at, k in enumerate(depths):
            shared[at] += len(set(own[:k]) & {feature for other in theirs for feature in other[:k]})
    means = (shared / len(fits)).round(2)
    return [Overlap(k=k, shared=mean) for k, mean in zip(depths, means, strict=True)]


def stand_ins(old: list[int], top: list[int], fold: Fold) -> list[StandIn]:
    """For each old feature, the new one in `top` that is most correlated with it within classes.

    Any two features that predict the label are correlated through it, so the plain correlation
    would mostly name the best predictor. This describes all the rows, and chooses no model.
    """
    data, new = fold.data, np.setdiff1d(top, old)
    before, after = (np.intersect1d(data.columns_of(of), fold.columns) for of in (old, new))
    if not len(before) or not len(after):
        return []
    plain, within = (
        unit_columns(fold.scaled(before), labels).T @ unit_columns(fold.scaled(after), labels)
        for labels in (np.zeros_like(data.labels), data.labels)
    )
    found = []
    for feature in np.unique(data.feature_of[before]):
        rows = np.flatnonzero(data.feature_of[before] == feature)
        row, column = np.unravel_index(abs(within[rows]).argmax(), within[rows].shape)
        found.append(
            StandIn(
                old=int(feature),
                new=int(data.feature_of[after[column]]),
                correlation=round(float(plain[rows[row], column]), 3),
                within_classes=round(float(within[rows[row], column]), 3),
            )
        )
    return found


def unit_columns(values: Values, labels: Positions) -> Values:
    """Less each class's means, and of length 1, so that their products are correlations."""
    centred = values.copy()
    for number in np.unique(labels):
        centred[labels == number] -= values[labels == number].mean(0)
    centred /= np.linalg.norm(centred, axis=0).clip(1e-3)
    return centred


def patient_map(fit: Fit, guide: Fit) -> PatientMap | None:
    """The fit's map, turned or mirrored to match the guide's, and scaled to lie within ±1."""
    if not (fit.patient_map and guide.patient_map):
        return None
    places, clusters = fit.patient_map
    turned = places @ orthogonal_procrustes(places, guide.patient_map[0])[0]
    x, y = (turned / (abs(turned).max() or 1)).astype(float).round(3).T.tolist()
    return PatientMap(x=x, y=y, cluster=clusters.tolist())


def cluster_agreement(fits: Sequence[Fit]) -> list[list[float]] | None:
    clusters = [fit.patient_map[1] for fit in fits if fit.patient_map]
    if not clusters:
        return None
    agreement = np.eye(len(fits))
    for one, other in combinations(range(len(fits)), 2):
        index = adjusted_rand_score(clusters[one], clusters[other])
        agreement[one, other] = agreement[other, one] = round(index, 3)
    return agreement.tolist()


def _ranked(importance: Values) -> Positions:
    """The features that have weight, the most important first, and ties in the table's order."""
    weighted = np.flatnonzero(importance)
    return weighted[np.argsort(-importance[weighted], kind="stable")]
