"""What a researcher might script in place of `--size 25`. `signatures.py` times it."""

import sys
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from sklearn.svm import l1_min_c

SIZE, LISTS, TRIES, SUBSAMPLES = 25, 4, 12, 100
Array = NDArray[Any]

warnings.filterwarnings("ignore", "The solver 'liblinear' was deprecated")


def lasso(values: Array, labels: Array, strength: float) -> Any:
    """With whichever of scikit-learn's solvers is fastest on a wide table of this height."""
    solver = "liblinear" if len(values) < 200 else "newton-cd"
    model = LogisticRegression(alpha=1 / strength, l1_ratio=1, solver=solver, random_state=0)
    return model.fit(values, labels)


def tuned(values: Array, labels: Array, strength: float) -> Any:
    """The lasso with 25 features, by a search that starts at `strength`."""
    low, high = 0.0, np.inf
    for _ in range(TRIES):
        model = lasso(values, labels, strength)
        if (used := np.count_nonzero(model.coef_)) == SIZE:
            break
        low, high = (strength, high) if used < SIZE else (low, strength)
        bracketed = low > 0 and high < np.inf
        strength = np.sqrt(low * high) if bracketed else strength * (1.25 if used < SIZE else 0.8)
    return model


def disjoint_lists(values: Array, labels: Array, held_out: Array) -> Iterator[Array]:
    """Each list's predictions for `held_out`. Each search starts where the one before ended."""
    left = np.arange(values.shape[1])
    strength = 2.5 * l1_min_c(values, labels, loss="log")
    for _ in range(LISTS):
        model = tuned(values[:, left], labels, strength)
        yield model.predict(held_out[:, left])
        left, strength = left[model.coef_[0] == 0], 1 / model.alpha


def cross_validate(values: Array, labels: Array, tests: Array) -> float:
    """The lists' mean accuracy. `tests` is (split, row). The lists are then made from all rows."""
    right = []
    for test in [*tests, np.zeros(len(labels), bool)]:
        scaled = StandardScaler().fit(values[~test]).transform(values)
        for predicted in disjoint_lists(scaled[~test], labels[~test], scaled):
            right.append((predicted == labels)[test])
    return float(np.concatenate(right).mean())


def stability_selection(values: Array, labels: Array) -> float:
    """The commonest feature's share of lassos on halves of the rows, at one tuned strength."""
    scaled, random = StandardScaler().fit_transform(values), np.random.default_rng(0)
    halves = [random.permutation(len(labels))[: len(labels) // 2] for _ in range(SUBSAMPLES)]
    first = scaled[halves[0]], labels[halves[0]]
    strength = 1 / tuned(*first, 2.5 * l1_min_c(*first, loss="log")).alpha
    chosen = [lasso(scaled[rows], labels[rows], strength).coef_[0] != 0 for rows in halves]
    return float(np.mean(chosen, 0).max())


if __name__ == "__main__":
    table = pd.read_parquet(sys.argv[1])
    y = table.pop("label").to_numpy()
    X = table.to_numpy()
    print(cross_validate(X, y, np.load(sys.argv[2])) if sys.argv[2:] else stability_selection(X, y))
