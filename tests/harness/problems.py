"""Tables for testing and timing learners, without a study round them."""

import numpy as np

from precompute.far.learners.problem import Positions, Problem, Rows, Values


def split(
    values: Values,
    labels: Positions,
    train: int,
    validation: int,
    feature_of: Positions | None = None,
) -> tuple[Problem, Rows]:
    """A problem of the first rows, and the rest, all scaled by the training rows."""
    scaled = ((values - values[:train].mean(0)) / values[:train].std(0)).astype(np.float32)
    cuts = [train, train + validation]
    parts = list(
        map(Rows, np.split(scaled, cuts), np.split(labels.astype(np.intp), cuts), strict=True)
    )
    feature_of = np.arange(values.shape[1]) if feature_of is None else feature_of
    classes, features = int(labels.max()) + 1, int(feature_of.max()) + 1
    return Problem(parts[0], parts[1], classes, feature_of, features), parts[2]


def gene_table(
    rows: int, genes: int, classes: int, seed: int, effect: float = 0.5
) -> tuple[Values, Positions]:
    """Half of the genes follow one of 40 modules. The class shifts four modules, and 30 genes."""
    random = np.random.default_rng(seed)
    labels = random.integers(classes, size=rows)
    modules = random.standard_normal((rows, 40), np.float32)
    modules[:, :4] += random.normal(0, 1.5 * effect, (classes, 4))[labels]
    loadings = (random.beta(1, 3, genes) * (random.random(genes) < 0.5)).astype(np.float32)
    values = random.standard_normal((rows, genes), np.float32) * np.sqrt(1 - loadings**2)
    values += modules[:, random.integers(40, size=genes)] * loadings
    values[:, random.choice(genes, 30, False)] += random.normal(0, effect, (classes, 30))[labels]
    return values, labels
