"""How good a network is on a sample. Class A is the positive class."""

from dataclasses import dataclass

import numpy as np

from pywasm.data import Sample
from pywasm.network import Labels, Network


@dataclass(frozen=True)
class Scores:
    """A confusion matrix and its ratios. A ratio of nothing is 0."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def precision(self) -> float:
        return _share(self.true_positives, self.false_positives)

    @property
    def recall(self) -> float:
        return _share(self.true_positives, self.false_negatives)

    @property
    def f1(self) -> float:
        return _share(2 * self.true_positives, self.errors)

    @property
    def accuracy(self) -> float:
        return _share(self.true_positives + self.true_negatives, self.errors)

    @property
    def errors(self) -> int:
        return self.false_positives + self.false_negatives


def score(network: Network, sample: Sample) -> Scores:
    return score_answers(network.predict(sample.points), sample.labels)


def score_answers(predicted: Labels, actual: Labels) -> Scores:
    return Scores(
        true_positives=int(np.sum(predicted & actual)),
        false_positives=int(np.sum(predicted & ~actual)),
        false_negatives=int(np.sum(~predicted & actual)),
        true_negatives=int(np.sum(~predicted & ~actual)),
    )


def loss(network: Network, sample: Sample) -> float:
    """Mean binary cross-entropy."""
    logits = network.logits(sample.points)
    return float(np.mean(np.logaddexp(0, logits) - logits * sample.labels))


def _share(right: int, wrong: int) -> float:
    return right / (right + wrong) if right else 0.0
