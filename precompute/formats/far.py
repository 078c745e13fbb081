"""The result of a far-models study, the same for METABRIC and for anyone's table.

Features, classes and patients are named once, and referred to by position everywhere else.
Each model is fitted once a fold. Its accuracy, verdict and predictions pool the folds, so each
patient is judged by a fit that never saw them. Its importances and map are the first fold's.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pandas as pd
import pyarrow as pa
from pydantic import BaseModel, ConfigDict

from precompute.formats.far_settings import RECIPE_VERSION, FarSettings, Metabric
from precompute.formats.store import Format, Provenance, Settings, Unusable, same_settings

FORMAT = Format("far-models study", version=1)

Kind = Literal["control", "far", "banned"]
Verdict = Literal["equivalent", "worse", "inconclusive"]
Method = Literal[
    "control",  # an ordinary fit
    "reliance",  # far: pushed until it puts no weight on the old features
    "hinge",  # far: pushed by the paper's rank hinge, away from all the controls
    "paper",  # far: the hinge as the paper ran it, from one control with a weight of 0.01
    "printed",  # far: the same, with the formula as printed, which attracts
    "ban",  # banned: retrained without the old features of the far model of the same step
    "named",  # banned: retrained without the features that the user named
]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Interval(Record):
    """An estimate with its 95% bootstrap interval over patients."""

    estimate: float
    low: float
    high: float


class FoldFit(Record):
    """One model's fit in one fold. Losses are weighted, on training rows, as in the paper."""

    top: list[int]  # features, the most important first
    old_count: int
    train_accuracy: float
    validation_accuracy: float
    test_accuracy: float
    primary_loss: float
    sparsity_loss: float
    cluster_loss: float
    push_weights: list[float]  # the largest weight that each reference needed
    attempts: int  # above 1 if a fit collapsed and was retried


class Overlap(Record):
    """How many of a model's top `k` are in the top `k` of any reference."""

    k: int
    shared: int


class StandIn(Record):
    """The feature in a model's top list that is most correlated with an old one."""

    old: int
    new: int
    correlation: float  # Pearson's, on the first fold's training rows


class Model(Record):
    name: str  # control-1, far-1, banned-1, paper-1, printed-1 or named-ban
    kind: Kind
    method: Method
    step: int  # its place in its chain, or among the controls, from 1
    references: list[str]  # the models it is set against; for a control, the other controls

    accuracy: Interval
    gap: Interval  # its accuracy minus the controls' mean, paired by patient
    verdict: Verdict
    balanced_accuracy: float
    recall: list[float]  # by class
    given_up: list[int]  # classes whose recall fell far below the controls'
    confusion: list[list[int]]  # [true class][predicted class]
    predicted: list[int]  # by patient
    against_ban: Interval | None  # its accuracy minus its ban-and-retrain twin's

    importance: list[float]  # by feature
    rank: list[int]  # by feature; 1 is the most important
    old: list[int]  # the features it was pushed from or denied; for a control, its own top list
    without: list[int]  # the features on which it has no weight at all, in every fold
    overlaps: list[Overlap]
    shuffled_accuracy: float  # with the old features shuffled jointly between test patients
    shuffle_cost: Interval  # the accuracy lost by that
    let_go: bool  # no old feature is in any fold's top list, and shuffling costs at most a point
    top_alone: float  # test accuracy of a logistic regression on its top list alone
    stand_ins: list[StandIn]  # one for each old feature; none for a control

    map_x: list[float]  # by patient: two principal components of the last hidden layer,
    map_y: list[float]  # turned to face the same way as the first control's, within ±1
    cluster: list[int]  # by patient
    folds: list[FoldFit]

    @property
    def top(self) -> list[int]:
        return self.folds[0].top


class Failure(Record):
    """A model that could not be fitted. It is no evidence about the data."""

    name: str
    reason: str


class CurvePoint(Record):
    """A point of the underspecification curve. Step 0 is the controls' mean."""

    step: int
    old_count: float  # features given up, averaged over the folds
    accuracy: Interval
    gap: Interval
    verdict: Verdict


class Baselines(Record):
    majority: float  # accuracy of always guessing the commonest class
    logistic_validation: float  # tuned logistic regression on all features, mean over folds
    logistic_test: float
    controls_validation: float
    random_sets: list[float]  # like `Model.top_alone`, for random lists of the same length


class FarResult(Record):
    source: str  # the table's name
    label: str  # what was predicted
    notes: list[str]  # what was done to the table: columns and rows left out, values filled in
    settings: FarSettings
    top: int

    features: list[str]
    marked: list[int]  # features from which the label was computed: METABRIC's PAM50 genes
    classes: list[str]  # the commonest first
    patients: list[str]
    labels: list[int]  # by patient
    test_fold: list[int]  # by patient, from 0: a map's unseen patients are those of fold 0

    models: list[Model]  # controls, the far chain, its twins, the named ban, the paper's
    failures: list[Failure]
    ran_out: bool  # the chain ended early because too few features were left
    controls_accuracy: Interval
    has_signal: bool  # the controls beat the majority guess; if not, nothing is `equivalent`
    baselines: Baselines
    curve: list[CurvePoint]
    disagreement: list[list[int]]  # [model][model]: patients on whom the predictions differ
    cluster_agreement: list[list[float]]  # [model][model]: adjusted Rand index
    conclusion: list[str]  # in plain words, a paragraph each

    def model(self, name: str) -> Model:
        return {model.name: model for model in self.models}[name]

    def by_method(self, *methods: Method) -> list[Model]:
        return [model for model in self.models if model.method in methods]

    def top_features(self, name: str) -> list[str]:
        return [self.features[feature] for feature in self.model(name).top]

    def models_table(self) -> pd.DataFrame:
        """What models.csv holds."""
        return pd.DataFrame(
            {
                "model": model.name,
                "kind": model.kind,
                "test_accuracy": model.accuracy.estimate,
                "verdict": model.verdict,
                "method": model.method,
                "accuracy_low": model.accuracy.low,
                "accuracy_high": model.accuracy.high,
                "gap": model.gap.estimate,
                "gap_low": model.gap.low,
                "gap_high": model.gap.high,
                "balanced_accuracy": model.balanced_accuracy,
                "old_features": len(model.old),
                "old_in_top": len(set(model.old) & set(model.top)),
                "shuffled_accuracy": model.shuffled_accuracy,
                "let_go": model.let_go,
                "top_alone_accuracy": model.top_alone,
                **{f"recall_{name}": r for name, r in zip(self.classes, model.recall, strict=True)},
            }
            for model in self.models
        )

    def importance_table(self) -> pd.DataFrame:
        """What importance.csv holds."""
        tables = (
            pd.DataFrame(
                {"model": m.name, "feature": self.features, "importance": m.importance}
                | {"rank": m.rank}
            ).sort_values("rank")
            for m in self.models
        )
        return pd.concat(tables, ignore_index=True)

    def __repr__(self) -> str:
        return f"<FarResult: {len(self.models)} models of {self.label} in {self.source}>"

    def __str__(self) -> str:
        return "\n\n".join(self.conclusion)


@dataclass(frozen=True)
class MetabricResults:
    subtype: FarResult
    er: FarResult  # the repeat on ER status by immunohistochemistry
    provenance: Provenance  # of `subtype`


def study_settings(settings: FarSettings, data: str) -> Settings:
    """All that decides a study's numbers. `data` is a checksum of the values and labels."""
    return {"study": settings.model_dump(mode="json"), "data": data, "recipe": RECIPE_VERSION}


def write_study(path: Path, result: FarResult, data: str, seconds: float, device: str) -> None:
    table = pa.Table.from_pylist([result.model_dump(mode="json")])
    FORMAT.write(path, table, study_settings(result.settings, data), seconds, device)


def read_study(path: Path) -> tuple[FarResult, Provenance]:
    stored = FORMAT.read(path)
    return FarResult.model_validate(stored.table.to_pylist()[0]), stored.provenance


def metabric_studies(settings: Metabric) -> dict[str, FarSettings]:
    """The settings of each file in the METABRIC folder."""
    return {"subtype": settings, "er": settings.for_er_status()}


def answers(provenance: Provenance, settings: FarSettings) -> bool:
    """Whether a study has these settings. Its data is not asked for: a clone has none."""
    wanted, stored = settings.model_dump(mode="json"), provenance.settings["study"]
    return same_settings(stored, {name: wanted[name] for name in stored})


def read_metabric(settings: Metabric, results: Path) -> MetabricResults:
    """The studies in `results`/metabric, or a ValueError that says what to run if one is stale."""
    studies, provenances = {}, {}
    for name, wanted in metabric_studies(settings).items():
        path = results / "metabric" / f"{name}.parquet"
        try:
            studies[name], provenances[name] = read_study(path)
            if not answers(provenances[name], wanted):
                raise Unusable(f"{path} does not match the course's metabric settings.")
        except Unusable as error:
            raise ValueError(f"{error} Run `precompute metabric`.") from None
    if studies["subtype"].features != studies["er"].features:
        raise ValueError(f"{path.parent} mixes two data sets. Run `precompute metabric --data`.")
    return MetabricResults(**studies, provenance=provenances["subtype"])
