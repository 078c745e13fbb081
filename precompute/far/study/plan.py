"""Settings fitted to a data set, with every refusal made before any training starts."""

from dataclasses import dataclass, replace

import numpy as np

from precompute.far.dataset import Dataset
from precompute.far.learners.forward import ForwardSelection
from precompute.far.learners.protocol import Learner, traits
from precompute.far.names import count, listing, matching
from precompute.far.study.folds import Fold, Splitter, look_like_counts
from precompute.far.verdicts.scores import Scorer
from precompute.far.words.phrases import too_small_sentence
from precompute.formats.far_settings import FarSettings, Training
from precompute.formats.study import TooSmall
from pywasm import numbers

USUAL_TOP = 25
SHIFT = 3  # standard deviations
UNEVEN = 2  # the commonest class's size over the rarest's, above which another score is suggested


@dataclass(frozen=True, eq=False)
class Design:
    """What every split needs to know to fit its models."""

    settings: FarSettings
    learner: Learner
    top: int
    signature: list[int]
    ban: list[int]

    @property
    def list_learner(self) -> Learner:
        """The learner for the first control, and for its list with one feature changed."""
        if self.signature and isinstance(self.learner, ForwardSelection):
            return replace(self.learner, given=True)
        return self.learner


@dataclass(frozen=True, eq=False)
class Plan:
    data: Dataset
    cohort: Dataset | None
    design: Design
    controls: int
    folds: list[Fold]  # the first repeat's, then the second's
    final: Fold | None  # on all rows: for the printed short lists, and for a second cohort
    counts: bool
    unused: list[int]  # features that no split uses
    too_small: TooSmall | None
    notes: list[str]

    @property
    def groups(self) -> int | None:
        """How many there are, if some rows share one."""
        groups = len(np.unique(self.data.groups))
        return groups if groups < len(self.data.labels) else None


def find_signature(data: Dataset, settings: FarSettings) -> list[int]:
    signature = _named(data, settings.signature)
    for option, length in ("--size", settings.size), ("--top", settings.top):
        if signature and length not in (None, len(signature)):
            raise ValueError(
                f"--signature names {count(len(signature), 'feature')}, but {option} is {length}. "
                f"Leave {option} out: every list is as long as the signature."
            )
    return signature


def make_plan(
    data: Dataset, settings: FarSettings, learner: Learner, cohort: Dataset | None = None
) -> Plan:
    notes = list(data.notes)
    signature, ban = find_signature(data, settings), _named(data, settings.ban)
    _check_pushing(settings, learner)
    counts = settings.counts
    if counts is None:
        counts = look_like_counts(data.values.compress(~data.is_indicator, 1))
    if counts:
        guess = "The values look like raw counts (--no-counts if not). " * (not settings.counts)
        notes.append(f"{guess}Each sample was normalised for depth, then logged: log2(1 + count).")
    needs_validation = not isinstance(learner, ForwardSelection)
    splitter = Splitter(data, settings.seed, counts, settings.keep, signature, needs_validation)
    folds = splitter.folds(settings.folds, settings.repeats)
    final = splitter.final(len(folds), cohort) if settings.short_lists or cohort else None
    if settings.score == "auc":
        _check_pairs(folds, cohort)

    usable = min(len(fold.usable) for fold in folds)
    used = np.concatenate([fold.usable for fold in [*folds, final] if fold])
    unused = np.flatnonzero(np.bincount(used, minlength=len(data.features)) == 0).tolist()
    if settings.keep and settings.keep < len(data.features):
        notes.append(
            f"Each split uses the {usable:,} features that vary most in its training rows."
        )
    elif unused:
        notes.append(f"Not used, being constant or mostly missing: {_listed(data, unused)}.")
    if usable < 2:
        raise ValueError(f"{data.source} has {count(usable, 'feature')} that can be used.")
    if useless := [feature for feature in signature if feature in unused]:
        raise ValueError(
            f"The signature cannot be tested with {_listed(data, useless)}: a feature that is "
            "constant or mostly missing is not used. Leave it out."
        )

    top = len(signature) or _top(data, settings, usable)
    if ban and min(len(np.setdiff1d(fold.usable, ban)) for fold in folds) < top:
        raise ValueError(f"--ban leaves fewer than the {count(top, 'feature')} of a list.")
    if cohort and final:
        cohort.require(signature)
        notes += [*cohort.notes, *_shifted(final, cohort)]
    if settings.model_name != "deeptype" and settings.training != Training():
        notes.append("The training settings, such as --steps, are DeepType's, and were not used.")
    controls = 1 if settings.short_lists or traits(learner).deterministic else settings.controls
    if controls < settings.controls and not settings.short_lists:
        notes.append("Every seed gives the same fit of this model, so there is one control.")
    notes += _about_rows(data, settings, top)
    too_small = Scorer(settings.score, data.labels, data.groups).too_small(settings.margin)
    design = Design(settings, learner, top, signature, ban)
    return Plan(data, cohort, design, controls, folds, final, counts, unused, too_small, notes)


def warning(plan: Plan) -> str | None:
    """What to say before training, if the table is too small for the margin."""
    if not plan.too_small:
        return None
    rows = len(plan.data.labels)
    sentence = too_small_sentence(plan.too_small, plan.design.settings, rows, plan.groups)
    return f"Warning: {sentence} The study goes on, and reports every estimate and interval."


def _top(data: Dataset, settings: FarSettings, usable: int) -> int:
    if settings.size:
        if settings.size > usable:
            raise ValueError(
                f"--size {settings.size} is too large: {data.source} has {usable:,} usable "
                "features."
            )
        return settings.size
    # Controls disagree, so together they use up about three lists' worth of features.
    top = settings.top or max(1, min(USUAL_TOP, usable // (settings.far + 3)))
    if top > (most := usable // 2 if settings.chain_length or settings.paper else usable):
        raise ValueError(
            f"--top {top} is too large: {data.source} has {usable:,} usable features, and a far "
            f"model needs a list of its own. Choose at most {most:,}."
        )
    return top


def _check_pushing(settings: FarSettings, learner: Learner) -> None:
    asked = {
        "weight": settings.weight,
        "method": settings.method == "hinge",
        "paper": settings.paper,
    }
    if (given := [name for name in asked if asked[name]]) and not traits(learner).differentiable:
        raise ValueError(
            f'"{given[0]}" says how a network is pushed, but these far models are refitted without '
            "the old features. Leave it out."
        )


def _check_pairs(folds: list[Fold], cohort: Dataset | None) -> None:
    """An AUC compares rows of different classes that one fit has scored."""
    if any(len(np.unique(fold.data.labels[fold.test])) < len(fold.data.classes) for fold in folds):
        raise ValueError("--score auc needs every class in every fold. Lower --folds.")
    if cohort and len(np.unique(cohort.labels)) < 2:
        raise ValueError(f"--score auc needs two classes, but {cohort.source} has one.")


def _shifted(final: Fold, cohort: Dataset) -> list[str]:
    """A cohort in other units would score badly, and that would look like a finding."""
    columns = final.columns[~cohort.is_indicator[final.columns]]
    far_off = abs(final.scaled(columns)[final.test].mean(0)) > SHIFT
    if not (features := cohort.feature_of[columns[far_off]].tolist()):
        return []
    return [
        f"Warning: in {cohort.source}, the mean of {count(len(features), 'feature')} is over "
        f"{SHIFT} standard deviations from the first cohort's: {_listed(cohort, features)}. Check "
        "that the two tables are in the same units, and were normalised alike."
    ]


def _about_rows(data: Dataset, settings: FarSettings, top: int) -> list[str]:
    sizes = np.bincount(data.labels)
    classes = listing(f"{name} ({size:,})" for name, size in zip(data.classes, sizes, strict=True))
    lists = "Every model reads" if settings.short_lists else "Each model is compared by its top"
    notes = [
        f'Predicting "{data.label}" for {len(data.labels):,} rows: {classes}. Cross-validated in '
        f"{settings.folds} folds, with {count(settings.repeats, 'repeat')}. "
        f"{lists} {count(top, 'feature')}."
    ]
    if settings.score == "accuracy" and sizes.max() > UNEVEN * sizes.min():
        notes.append(
            f"The classes are uneven: {numbers.percent(sizes[0] / sizes.sum())} of the rows are "
            f"{data.classes[0]}. To count every class alike, use --score balanced or --score auc."
        )
    return notes


def _named(data: Dataset, patterns: tuple[str, ...]) -> list[int]:
    names = matching("feature", patterns, data.features, data.source)
    return [at for at, name in enumerate(data.features) if name in names]


def _listed(data: Dataset, features: list[int]) -> str:
    return listing(data.features[feature] for feature in features)
