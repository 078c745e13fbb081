"""A fitted logistic regression, and what the learners that make one have in common."""

from typing import NamedTuple

import numpy as np

from precompute.far.learners.problem import Positions, Problem, Values


class Logistic(NamedTuple):
    columns: Positions  # the only ones that it reads
    weights: Values  # (class, column read)
    biases: Values  # (class, 1)

    def probabilities(self, values: Values) -> Values:
        """(class, row)"""
        return softmax(self.weights @ values[:, self.columns].T + self.biases)


class LogisticLearner:
    """Subclasses say how the model is fitted. A column's importance is the size of its weights."""

    deterministic = True

    def predict(self, model: Logistic, values: Values) -> Values:
        return model.probabilities(values).T

    def importance(self, model: Logistic, problem: Problem) -> Values:
        importance = np.zeros(problem.columns, np.float32)
        importance[model.columns] = np.linalg.norm(model.weights, axis=0)
        return importance

    def importance_name(self, model: Logistic, problem: Problem) -> str:
        return "the length of its weights"


def guessing(problem: Problem) -> Logistic:
    """The model that reads nothing, and gives each class its share of the training rows."""
    biases = np.log(problem.targets().mean(1, keepdims=True).clip(1e-6))
    return Logistic(np.zeros(0, np.intp), np.zeros((problem.classes, 0), np.float32), biases)


def softmax(logits: Values) -> Values:
    """Over the first axis, in place. SciPy's checks take longer than these small sums."""
    logits -= logits.max(0)
    np.exp(logits, out=logits)
    logits /= logits.sum(0)
    return logits
