"""All that a study asks of a model. Any object with these methods is a learner."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Protocol, runtime_checkable

from numpy.typing import ArrayLike
lazy from torch import Tensor, nn

from precompute.far.learners.problem import Problem, Values

Penalty = Literal["reliance", "hinge", "printed"]  # what a differentiable learner is pushed by


class NotFound(RuntimeError):
    """The search ended without a usable model. That does not show that there is none."""


@runtime_checkable
class Learner(Protocol):
    """A way to fit a classifier. Its far models are refitted without the old features."""

    def fit(self, problem: Problem, seed: int) -> Any:
        """A model of `problem.train`, of any type. The same seed should give the same model."""

    def predict(self, model: Any, values: Values) -> ArrayLike:
        """(row, class): each class's probability, or any score that is higher when likelier."""

    def importance(self, model: Any, problem: Problem) -> ArrayLike:
        """(column,): how much the model relies on each column. None is negative."""


@runtime_checkable
class Differentiable(Learner, Protocol):
    """A learner whose far models are pushed away from the old features by `next_model`.

    Its `importance` must be a tensor with a gradient.
    """

    def build(self, problem: Problem, seed: int) -> nn.Module:
        """An untrained model."""

    def loss(self, model: Any, values: Tensor, labels: Tensor) -> Tensor:
        """What training minimises on these rows."""


@dataclass(frozen=True)
class Traits:
    name: str  # in words, for the report
    differentiable: bool
    deterministic: bool  # every seed gives the same model, so one control is enough
    clustered: bool  # its models place the rows in clusters, as DeepType's do


def traits(learner: Learner) -> Traits:
    """A learner may declare a `name`, and that it is `deterministic`."""
    return Traits(
        name=getattr(learner, "name", type(learner).__name__),
        differentiable=isinstance(learner, Differentiable),
        deterministic=getattr(learner, "deterministic", False),
        clustered=hasattr(learner, "hidden_clusters"),
    )


def importance_name(learner: Learner, model: Any, problem: Problem) -> str:
    """What a feature's importance is, in words. A learner may have a method of this name."""
    if describe := getattr(learner, "importance_name", None):
        return str(describe(model, problem))
    return f"given by {traits(learner).name}'s own method"


def getter_name(getter: str | Callable[[Any], Any]) -> str:
    """The same, for an importance that is read from an attribute or given by a function."""
    if callable(getter):
        return "given by a function of the fitted model"
    return f"the size of its entries in the model's {getter}"


def likely_seconds(learner: Learner, rows: int, columns: int) -> float:
    """Roughly how long one fit takes on one core. A learner may have a method of this name."""
    if estimate := getattr(learner, "likely_seconds", None):
        return float(estimate(rows, columns))
    return 0.3 + rows * columns * 1e-6
