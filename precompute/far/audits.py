"""Checks on what a model's features and patient map have in common with other models'."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.linalg import orthogonal_procrustes
from sklearn.metrics import adjusted_rand_score

from precompute.far.dataset import Positions, Values
from precompute.far.fitting import Fit
from precompute.far.folds import Fold
from precompute.formats.far import Overlap, StandIn

DEPTHS = 10, 25, 50, 100


def ranks(importance: Values) -> Positions:
    """1 for the most important. Equal importances are ranked in the table's order."""
    return np.argsort(np.argsort(-importance, kind="stable")) + 1


def overlaps(fit: Fit, references: Sequence[Fit], top: int) -> list[Overlap]:
    if not references:
        return []
    own, best = ranks(fit.importance), np.min([ranks(other.importance) for other in references], 0)
    depths = sorted({top, *(k for k in DEPTHS if k < len(own))})
    return [Overlap(k=k, shared=int(((own <= k) & (best <= k)).sum())) for k in depths]


def stand_ins(fit: Fit, fold: Fold) -> list[StandIn]:
    """For each old feature, the most correlated of the new ones in the model's top list."""
    new, old = np.setdiff1d(fit.summary.top, fit.old), np.intersect1d(fit.old, fold.usable)
    if not len(new) or not len(old):
        return []
    before, after = (fold.scaled(features)[fold.train].astype(float) for features in (old, new))
    for values in before, after:
        values -= values.mean(0)
        values /= np.linalg.norm(values, axis=0)
    correlations = before.T @ after  # (old, new)
    return [
        StandIn(old=feature, new=new[best], correlation=round(row[best], 3))
        for feature, row, best in zip(old, correlations, abs(correlations).argmax(1), strict=True)
    ]


def facing(patient_map: Values, guide: Values) -> Values:
    """The map turned or mirrored to match `guide`, and scaled to lie within ±1."""
    turned: Values = patient_map @ orthogonal_procrustes(patient_map, guide)[0]
    return turned / (abs(turned).max() or 1)


def cluster_agreement(fits: Sequence[Fit]) -> list[list[float]]:
    agreement = np.eye(len(fits))
    for one, other in combinations(range(len(fits)), 2):
        index = adjusted_rand_score(fits[one].clusters, fits[other].clusters)
        agreement[one, other] = agreement[other, one] = round(index, 3)
    return agreement.tolist()
