"""The settings of a far-models study: from the command line, from Python, or from course.yml."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, field_validator, model_validator

from precompute.formats.sections import Section, plain
from pywasm.limits import check_whole

RECIPE_VERSION = 2  # raise it whenever the same settings would give other numbers
MAX_STEPS = 1_000_000
AMPLE_ROWS = 1_000
REFIT_SECONDS = 0.003  # a logistic regression on one list of features

Units = Annotated[int, Field(ge=1, le=4_096)]
Steps = Annotated[int, Field(ge=1, le=MAX_STEPS)]
Weight = Annotated[float, Field(ge=0, le=1_000)]
ChainLength = Annotated[int, Field(ge=0, le=200)]
Top = Annotated[int, Field(ge=1)]
Score = Literal["accuracy", "balanced", "auc"]


class Training(Section):
    """How one DeepType model is trained. The defaults were chosen on METABRIC's validation rows."""

    hidden: tuple[Units, Units] = (128, 64)
    supervised_steps: Steps = 200  # phase 1
    clustered_steps: Steps = 100  # phase 2, which adds the cluster loss
    batch: Annotated[int, Field(ge=1)] = 256
    learning_rate: Annotated[float, Field(gt=0, le=1)] = 0.02
    sparsity_weight: Weight = 0.015
    cluster_weight: Weight = 0.2
    clusters: Annotated[int, Field(ge=1, le=100)] | None = None  # by default 2 × classes − 1
    prune: bool = True  # drop a wide table's columns as their weights vanish

    def lasting(self, steps: int) -> Self:
        """The same, with two thirds of `steps` in phase 1."""
        check_whole("The number of steps", steps, 3, MAX_STEPS)
        phases = {"supervised_steps": steps - steps // 3, "clustered_steps": steps // 3}
        return self.model_copy(update=phases)

    def sparser(self, factor: float) -> Self:
        return self.model_copy(update={"sparsity_weight": self.sparsity_weight * factor})

    def for_rows(self, rows: int) -> Self:
        """Chance correlations grow as 1 / √rows, so a small table needs that much more sparsity."""
        return self.sparser(max(1, AMPLE_ROWS / rows) ** 0.5)

    def seconds(self, rows: int, features: int) -> float:
        """Roughly how long one fit takes on one core."""
        weights = self.hidden[0] * (features + self.hidden[1])
        step = 0.0004 + weights * (min(self.batch, rows) + 40) * 5e-11
        return step * (self.supervised_steps + self.clustered_steps)


# Chen et al.'s network and rate, with the loss weights of Chak and Anderson, for 20,000 genes.
CHEN = Training(
    hidden=(1024, 512),
    supervised_steps=1_500,
    clustered_steps=500,
    learning_rate=0.001,
    sparsity_weight=0.003,
    prune=False,
)


class FarSettings(Section):
    # By default DeepType, or linear for short lists. "own" is a model given in Python.
    model: Literal["deeptype", "linear", "forest", "own"] | None = None
    size: Top | None = None  # every model reads exactly this many features: a short list
    signature: tuple[str, ...] = ()  # the user's own short list, which is then the control
    score: Score = "accuracy"
    repeats: Annotated[int, Field(ge=1, le=100)] = 3  # each with new splits and seeds
    controls: Annotated[int, Field(ge=1, le=100)] = 10
    far: ChainLength = 3  # far models, each beside a ban-and-retrain twin
    chain: ChainLength = 0  # carry the chain on to this length, without twins, for the curve
    top: Top | None = None  # how many features make an explanation; by default 25, or what fits
    margin: Annotated[float, Field(gt=0, lt=0.5)] = 0.03
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    folds: Annotated[int, Field(ge=2, le=20)] = 5
    method: Literal["reliance", "hinge"] = "reliance"
    weight: Annotated[float, Field(gt=0, le=1_000)] | None = None  # by default it sets itself
    window: Annotated[int, Field(ge=1)] | None = None  # far models to push away from; else all
    ban: tuple[str, ...] = ()
    paper: ChainLength = 0  # models made exactly as the paper made its three
    random_sets: Annotated[int, Field(ge=0, le=10_000)] = 200
    keep: Annotated[int, Field(ge=2)] | None = None  # only this many most variable features
    counts: bool | None = None  # whether the values are raw counts; by default they are examined
    training: Training = Training()

    @property
    def chain_length(self) -> int:
        return max(self.far, self.chain)

    @property
    def short_lists(self) -> bool:
        return bool(self.size or self.signature)

    @property
    def model_name(self) -> str:
        return self.model or ("linear" if self.short_lists else "deeptype")

    def seconds(self, rows: int, features: int) -> float:
        """Roughly how long the study takes on one core. Only DeepType's fits take long."""
        audits = 4
        fits = self.controls + self.chain_length + self.far + self.paper + audits
        each = self.training.seconds(rows, features) if self.model_name == "deeptype" else 0.1
        return self.folds * (self.repeats * fits * each + self.random_sets * REFIT_SECONDS)

    @field_validator("training", mode="before")
    @classmethod
    def _named_training(cls, given: Any) -> Any:
        return CHEN if given == "chen" else given

    @model_validator(mode="after")
    def _lengths_agree(self) -> Self:
        if self.top and self.size and self.top != self.size:
            raise ValueError("Give size or top, but not both: a short list is its own top list.")
        if self.top and self.keep and self.top >= self.keep:
            raise ValueError(f"top ({self.top}) must be less than keep ({self.keep}).")
        return self


def check_settings(steps: int | None = None, **given: Any) -> FarSettings:
    """The settings, or a ValueError with a plain line for each mistake. None is the default."""
    try:
        settings = FarSettings(
            **{name: value for name, value in given.items() if value is not None}
        )
    except ValidationError as error:
        raise ValueError("\n".join(map(plain, error.errors()))) from None
    if steps is None:
        return settings
    return settings.model_copy(update={"training": settings.training.lasting(steps)})


class Metabric(FarSettings):
    """The `metabric` section of course.yml."""

    chain: ChainLength = 20
    top: Top | None = 25
    paper: ChainLength = 3

    @model_validator(mode="after")
    def _is_the_papers_question(self) -> Self:
        if self.model_name != "deeptype" or self.short_lists or self.score != "accuracy":
            raise ValueError(
                "The chapter is about DeepType's accuracy, so model, size, signature and score "
                "cannot be set here. `precompute far` takes them."
            )
        return self

    def studies(self) -> dict[str, FarSettings]:
        """The settings of each file in the METABRIC folder."""
        shared = {"score", "repeats", "margin", "seed", "folds", "random_sets", "keep", "counts"}
        signatures = FarSettings(size=self.top or 25, **self.model_dump(include=shared))
        return {"subtype": self, "er": self.for_er_status(), "signatures": signatures}

    def for_er_status(self) -> FarSettings:
        """The shorter repeat, on a label that was not computed from the genes."""
        return FarSettings.model_validate({**self.model_dump(), "chain": 0, "paper": 0})
