"""Settings fitted to a data set, with every refusal made before any training starts."""

from dataclasses import dataclass

import numpy as np

from precompute.far.dataset import Dataset
from precompute.far.folds import Fold, look_like_counts, make_folds
from precompute.far.names import count, listing, matching
from precompute.formats.far_settings import FarSettings

USUAL_TOP = 25


@dataclass(frozen=True, eq=False)
class Plan:
    data: Dataset
    settings: FarSettings
    folds: list[Fold]
    top: int
    ban: list[int]
    notes: list[str]


def make_plan(data: Dataset, settings: FarSettings) -> Plan:
    notes = list(data.notes)
    banned = matching("feature", settings.ban, data.features, data.source)
    ban = [at for at, name in enumerate(data.features) if name in banned]
    counts = look_like_counts(data.values) if settings.counts is None else settings.counts
    if counts:
        guess = "The values look like raw counts (--no-counts if not). " * (not settings.counts)
        notes.append(f"{guess}Each sample was normalised for depth, then logged: log2(1 + count).")
    folds = make_folds(data, settings.folds, settings.seed, counts, settings.keep)

    usable = min(len(fold.usable) for fold in folds)
    unused = [
        data.features[at] for at in np.flatnonzero(sum(fold.scale > 0 for fold in folds) == 0)
    ]
    if settings.keep and settings.keep < len(data.features):
        notes.append(f"Each fold uses the {usable:,} features that vary most in its training rows.")
    elif unused:
        notes.append(f"Not used, being constant or mostly missing: {listing(unused)}.")
    if usable < 2:
        raise ValueError(f"{data.source} has {count(usable, 'feature')} that can be used.")

    # Controls disagree, so together they use up about three lists' worth of features.
    top = settings.top or max(1, min(USUAL_TOP, usable // (settings.far + 3)))
    if top > (most := usable // 2 if settings.chain_length or settings.paper else usable):
        raise ValueError(
            f"--top {top} is too large: {data.source} has {usable:,} usable features, and a far "
            f"model needs a list of its own. Choose at most {most:,}."
        )
    if ban and min(len(np.setdiff1d(fold.usable, ban)) for fold in folds) < top:
        raise ValueError(f"--ban leaves fewer than --top ({top}) features. Lower one or the other.")
    sizes = zip(data.classes, np.bincount(data.labels), strict=True)
    notes.append(
        f'Predicting "{data.label}" for {len(data.labels):,} rows: '
        f"{listing(f'{name} ({size:,})' for name, size in sizes)}. Cross-validated in "
        f"{len(folds)} folds, comparing the top {count(top, 'feature')} of each model."
    )
    return Plan(data, settings, folds, top, ban, notes)
