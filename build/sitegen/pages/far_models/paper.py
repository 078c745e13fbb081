"""What Chak and Anderson report in "Finding Multiple Interpretations in Datasets"."""

from collections.abc import Iterable
from statistics import fmean, stdev
from typing import NamedTuple

from precompute.formats.study import Model


class Spread(NamedTuple):
    mean: float
    deviation: float
    low: float
    high: float


# Their Table 1, by the name of the same measure in a FoldFit.
CONTROLS = {
    "train_accuracy": Spread(0.946971, 0.029941, 0.890554, 0.988925),
    "validation_accuracy": Spread(0.804678, 0.013561, 0.777778, 0.830409),
    "test_accuracy": Spread(0.803981, 0.020418, 0.775176, 0.836066),
    "primary_loss": Spread(0.294124, 0.050043, 0.220923, 0.388864),
    "sparsity_loss": Spread(0.288114, 0.007658, 0.275222, 0.299920),
    "cluster_loss": Spread(0.085172, 0.029122, 0.035912, 0.127430),
}
# Their Table 2: the same measures, in the same order, for each of their models.
FAR_MODELS = (
    (0.9537, 0.8187, 0.8220, 0.2841, 0.2973, 0.0809),
    (0.9922, 0.8304, 0.7822, 0.2329, 0.3142, 0.0440),
    (0.9993, 0.7719, 0.8056, 0.1752, 2.0578, 0.1521),
)
PATIENTS, GENES, TOP, CONTROL_COUNT = 2_133, 20_000, 25, 10
IN_ANY_CONTROL, IN_EVERY_CONTROL, IN_FAR_MODELS, IN_BOTH = 65, 9, 75, 26
SPARSITY_WEIGHT = 0.003


def ours(models: Iterable[Model], measure: str) -> Spread:
    """A measure over every split of every one of these models."""
    values = [getattr(fit, measure) for model in models for fit in model.folds]
    return Spread(fmean(values), stdev(values), min(values), max(values))
