"""The result of a far-models study, the same for METABRIC and for anyone's table.

Features, classes and patients are named once, and referred to by position everywhere else.

The rows are dealt into folds once a repeat, and each fold of each repeat is a split. Every model
is fitted once a split, and each patient is scored only by fits that never saw them. A field
covers all the splits unless its comment says otherwise. A part that a model lacks is None.

site/src/far-models/schema.ts is generated from this file by `python -m sitegen.study_types`.
"""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, PrivateAttr
lazy import pandas as pd

from precompute.formats.far_settings import FarSettings
lazy from precompute.formats.store import locked
lazy from precompute.formats.study_folder import write_folder
lazy from precompute.formats.study_notebook import notebook_html
lazy from precompute.formats.study_tables import TABLES

Role = Literal[
    "control",  # control-N: an ordinary fit, or the user's own signature
    "far",  # far-N: kept from the top features of the controls and of the far models before it
    "twin",  # banned-N: retrained without the features from which far-N was pushed
    "named",  # named-ban: retrained without the features that the user named
    "paper",  # paper-N and printed-1: pushed from one control, with the paper's fixed weight
]
Kind = Literal["control", "far", "banned"]  # the coarser role that models.csv gives
Penalty = Literal[
    "reliance",  # the weight left on the old features
    "hinge",  # the paper's rank hinge
    "printed",  # the hinge's formula as printed, which attracts
]
Verdict = Literal["equivalent", "worse", "inconclusive"]
Withheld = Literal[  # why a gap that clears the margin is not called equivalent
    "no signal",  # the controls do not beat guessing
    "class given up",
    "after the stop",  # an earlier far model was not equivalent, which ends the testing
]
Outcome = Literal[  # would an equally good model have named other features?
    "yes",  # far-1 is equivalent, and has let go of the old features
    "holding",  # far-1 is equivalent, but still relies on the old features
    "worse",  # far-1 is worse by more than the margin
    "unsure",  # far-1 is inconclusive
    "untried",  # there is no far model
    "no signal",  # the controls do not beat guessing
]
Answer = Literal[  # does an equally good model do without this feature?
    "needed",  # the best model found without it is worse
    "replaceable",  # dropping it may cost something, but with a substitute the model is equivalent
    "spare",  # the model is equivalent with the feature simply dropped
    "unsure",  # the best model without it is inconclusive
    "avoided",  # the controls or a rival do without it; if it has a row, the gap there is far-1's
    "untested",  # it has no row, and no equivalent model did without it in every split
    "unused",  # it was not among the features used: constant, mostly missing, or cut by --keep
    "no signal",  # the controls do not beat guessing
]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Interval(Record):
    """An estimate with its interval over patients, or over groups of them."""

    estimate: float
    low: float
    high: float


class FoldFit(Record):
    """One model's fit in one split. Losses are weighted, on training rows, as in the paper."""

    top: list[int]  # features, the most important first; fewer if few have any weight
    old_count: int
    train_accuracy: float
    validation_accuracy: float | None  # None if the fit was trained on the validation rows too
    test_accuracy: float
    primary_loss: float | None
    sparsity_loss: float | None
    cluster_loss: float | None
    push_weights: list[float]  # the largest weight that each reference needed
    attempts: int  # above 1 if a fit collapsed and was retried


class Repeat(Record):
    """A model's estimates from one repeat alone."""

    score: float
    gap: float


class Overlap(Record):
    """How many of a model's top `k` are in the top `k` of any reference, in a mean split."""

    k: int
    shared: float


class StandIn(Record):
    """The feature in a model's top list that is most correlated with an old one within classes."""

    old: int
    new: int
    correlation: float  # Pearson's
    within_classes: float | None  # the same, once each class's mean is taken away


class PatientMap(Record):
    """Two principal components of the last hidden layer in the first split, by patient."""

    x: list[float]  # turned to face the same way as the first control's, within ±1
    y: list[float]
    cluster: list[int]


class Model(Record):
    name: str  # control-1, far-1, banned-1, named-ban, paper-1 or printed-1
    role: Role
    kind: Kind
    penalty: Penalty | None  # None if it was not pushed
    step: int  # its place in its chain, or among the controls, from 1
    references: list[str]  # the models it is set against; for a control, the other controls

    score: Interval  # the study's chosen score
    gap: Interval  # its score minus the controls' mean, paired by patient
    verdict: Verdict
    withheld: Withheld | None
    by_repeat: list[Repeat]
    against_ban: Interval | None  # its score minus its twin's
    accuracy: Interval
    balanced_accuracy: float
    recall: list[float]  # by class
    given_up: list[int]  # classes whose recall fell far below the controls'
    confusion: list[list[int]]  # [true class][predicted class], in the first repeat
    predicted: list[int]  # by patient, in the first repeat

    top: list[int]  # the features that it names most often; a short list is refitted on all rows
    top_share: float | None  # the share of a fit's importance that its own top list holds
    importance: list[float]  # by feature, the mean over the splits
    rank: list[int | None]  # by feature; 1 is the most important, and None has no weight
    old: list[int]  # features denied to it in at least half the splits; a control's own top list
    without: list[int]  # the features on which it has no weight at all, in every split
    overlaps: list[Overlap]
    shuffled_score: float  # with the old features shuffled jointly between test patients
    shuffle_cost: Interval  # the score lost by that
    let_go: bool  # no old feature is in any split's top list, and shuffling costs at most a point
    top_alone: float  # the score of a logistic regression on its top list, in the first repeat
    stand_ins: list[StandIn]  # one for each old feature; none for a control

    patient_map: PatientMap | None
    folds: list[FoldFit]  # by split: the first repeat's folds, then the second's

    def times_named(self, feature: int) -> int:
        return sum(feature in fit.top for fit in self.folds)


class Failure(Record):
    """A model that could not be fitted. It is no evidence about the data."""

    name: str
    reason: str


class CurvePoint(Record):
    """A point of the underspecification curve. Step 0 is the controls' mean."""

    step: int
    old_count: float  # features given up, averaged over the splits
    score: Interval
    gap: Interval
    verdict: Verdict


class Baselines(Record):
    chance: float  # the score of always guessing the commonest class
    logistic_test: float  # the score of a tuned logistic regression on all features
    logistic_validation: float  # its accuracy on validation rows
    controls_validation: float | None  # the controls' accuracy on the same rows
    controls_behind: bool  # on validation rows
    random_sets: list[float]  # like `Model.top_alone`, for random lists of the same length


class FeatureRow(Record):
    """What happens without one feature of the first control's short list, or of the top list."""

    feature: int
    selected: (
        float  # the share of the controls' lists that hold it; of free choices, for a signature
    )
    drop_cost: Interval  # the score lost when it is dropped and nothing takes its place
    substitute: int | None  # the feature that was most often tested in its place
    substitute_share: float  # of the splits in which one was tested, those that chose this one
    gap: Interval  # the best model without it, minus the controls' mean
    verdict: Verdict  # of that model
    answer: Answer


class CohortModel(Record):
    """A model fitted on the whole first cohort, and scored on the second."""

    name: str
    top: list[int]
    score: Interval
    gap: Interval
    verdict: Verdict


class Cohort(Record):
    source: str
    rows: int
    chance: float
    has_signal: bool
    models: list[CohortModel]


class TooSmall(Record):
    """The table has too few rows for an equally good model to be shown to be within the margin."""

    supported_margin: float
    rows_needed: int


class LearnerNote(Record):
    name: str  # as a sentence would name it, such as "a random forest"
    importance: str  # what a feature's importance is, as a phrase
    pushed: bool  # whether far models are pushed; if not, they are refitted without old features


@dataclass(frozen=True)
class Cost:
    """What a study took to compute. Two studies are equal whatever they took."""

    seconds: float = field(default=0, compare=False)
    device: str = field(default="cpu", compare=False)


class FarResult(Record):
    source: str  # the table's name
    label: str  # what was predicted
    checksum: str  # of the values and labels
    notes: list[str]  # what was done to the table: columns and rows left out, values filled in
    settings: FarSettings
    learner: LearnerNote
    top: int  # the length of a list
    # "bootstrap" marks a study from format version 1. Its intervals can be too narrow, and its
    # `top`, `importance`, `rank`, `old`, `overlaps` and `stand_ins` are the first split's alone.
    intervals: Literal["gaffke", "bootstrap"]

    features: list[str]
    categorical: list[int]
    marked: list[int]  # features from which the label was computed: METABRIC's PAM50 genes
    classes: list[str]  # the commonest first
    patients: list[str]
    groups: int | None  # how many, if some rows share one
    labels: list[int]  # by patient
    test_fold: list[int]  # by patient, in the first repeat: a map's unseen patients have 0

    models: list[Model]  # controls, the far chain, its twins, the named ban, the paper's
    failures: list[Failure]
    ran_out: bool  # the chain ended early because too few features were left
    controls_score: Interval
    controls_by_repeat: list[float]
    controls_top: list[int]  # the features that the controls name most often, or the short list
    has_signal: bool  # the controls beat guessing; if not, nothing is `equivalent`
    too_small: TooSmall | None
    baselines: Baselines
    curve: list[CurvePoint]
    disagreement: list[list[int]]  # [model][model]: patients predicted differently, first repeat
    cluster_agreement: list[list[float]] | None  # [model][model]: adjusted Rand, first split

    feature_rows: list[FeatureRow]  # one for each of `controls_top`
    feature_level: float  # the confidence level of their intervals, which allows for their number
    answers: list[Answer]  # by feature
    cohort: Cohort | None  # the second cohort

    outcome: Outcome
    rivals: list[str]  # the far models that are equivalent and have let go, up to the first not
    answer: list[str]  # three sentences
    conclusion: list[str]  # the paragraphs that follow them
    list_note: str  # a sentence to show beside any list: what the score beside it belongs to
    methods: str
    citations: list[str]

    _cost: Cost = PrivateAttr(Cost())

    def model(self, name: str) -> Model:
        models = {model.name: model for model in self.models}
        if name not in models:
            raise KeyError(f'There is no model "{name}". The study has {", ".join(models)}.')
        return models[name]

    def by_role(self, *roles: Role) -> list[Model]:
        return [model for model in self.models if model.role in roles]

    def top_features(self, name: str) -> list[str]:
        return [self.features[feature] for feature in self.model(name).top]

    def models_table(self) -> pd.DataFrame:
        """What models.csv holds."""
        return self._table("models")

    def importance_table(self) -> pd.DataFrame:
        """What importance.csv holds."""
        return self._table("importance")

    def features_table(self) -> pd.DataFrame:
        """What features.csv holds."""
        return self._table("features")

    def signatures_table(self) -> pd.DataFrame:
        """What signatures.csv holds."""
        return self._table("signatures")

    def save(self, folder: str | PathLike[str]) -> list[Path]:
        """Write the files that `precompute far` writes. It returns any that it had to rename."""
        with locked(Path(folder)):
            return write_folder(Path(folder), self)

    def _repr_html_(self) -> str:
        return notebook_html(self)

    def _table(self, name: str) -> pd.DataFrame:
        return TABLES[name](self)

    def __repr__(self) -> str:
        return f"<FarResult: {len(self.models)} models of {self.label} in {self.source}>"

    def __str__(self) -> str:
        return "\n\n".join([" ".join(self.answer), *self.conclusion])
