"""From what a user gives as `model` to a learner. Only a network imports torch."""

from typing import Any

lazy from sklearn.base import is_classifier

from precompute.far.learners.forward import ForwardSelection
from precompute.far.learners.linear import Linear
from precompute.far.learners.protocol import Learner
from precompute.far.learners.shortlist import Shortlist
from precompute.formats.far_settings import Training
lazy from precompute.far.learners.deeptype.learner import DeepTypeLearner
lazy from precompute.far.learners.estimator import Estimator, Forest, Importance
lazy from precompute.far.learners.module import TorchLearner

KINDS = (
    '"deeptype", "linear", "forest", a scikit-learn classifier, a Learner, or a function from '
    "(columns, classes) to a torch module"
)


def make_learner(
    model: Any = "deeptype",
    *,
    importance: Importance = "auto",
    size: int | None = None,
    training: Training | None = None,
    device: str = "cpu",
) -> Learner:
    """With a `size`, each of its models reads exactly that many features."""
    learner = _learner(model, importance, training or Training(), device)
    if size is None:
        return learner
    return ForwardSelection(size) if isinstance(learner, Linear) else Shortlist(learner, size)


def _learner(model: Any, importance: Importance, training: Training, device: str) -> Learner:
    if not (isinstance(importance, str) or callable(importance)):
        raise ValueError('importance must be "auto", "permutation", an attribute or a function.')
    if isinstance(model, type) and hasattr(model, "fit"):
        raise ValueError(f"model must be an instance: write {model.__name__}(), with brackets.")
    if model == "forest" or (hasattr(model, "get_params") and not isinstance(model, Learner)):
        if model == "forest":
            return Forest(importance)
        if not is_classifier(model):
            raise ValueError(f"model must be a classifier, and {type(model).__name__} is not one.")
        return Estimator(model, importance)
    if hasattr(model, "state_dict"):
        raise ValueError(
            "Every fit needs a fresh module, so give a function that makes one, such as "
            "model=lambda columns, classes: MyNet(columns, classes)."
        )
    if callable(model) and not isinstance(model, Learner):
        if importance == "permutation":
            raise ValueError("A torch module is pushed, so its importance must be differentiable.")
        return TorchLearner(model, importance, device=device)
    if model not in ("linear", "deeptype") and not isinstance(model, Learner):
        raise ValueError(f"model must be {KINDS}, but it is {model!r}.")
    if importance != "auto":
        raise ValueError("This model has importances of its own, so leave out importance.")
    if model == "deeptype":
        return DeepTypeLearner(training, device)
    learner: Learner = Linear() if model == "linear" else model
    return learner
