"""`fit_model`: the one way in which a study gets a control, a far model or a refit."""

from collections.abc import Sequence

import numpy as np

from precompute.far.learners.collapse import collapsed
from precompute.far.learners.fitted import Fitted
from precompute.far.learners.problem import Positions, Problem
from precompute.far.learners.protocol import Differentiable, Learner, NotFound, Penalty
from precompute.far.learners.threads import one_thread
lazy from precompute.far.learners.pushing import train

__all__ = ["PAPER_WEIGHT", "NotFound", "Penalty", "fit_model"]

Features = Sequence[int] | Positions

ATTEMPTS = 3
PAPER_WEIGHT = 0.01


def fit_model(
    learner: Learner,
    problem: Problem,
    seed: int,
    *,
    away_from: Sequence[Features] = (),
    penalty: Penalty = "reliance",
    weight: float | None = None,
    without: Features = (),
    only: Features | None = None,
) -> Fitted:
    """One model. With no keyword it is an ordinary fit, such as a control.

    `away_from` holds the top lists of earlier models. A differentiable learner is pushed from them
    by `penalty`, with a fixed `weight` or one that sets itself. Any other is fitted without them.
    No learner sees the features in `without`, or those outside `only`. `NotFound` says why no
    usable model came out.
    """
    old = np.unique(np.concatenate([np.zeros(0, np.intp), *away_from])).astype(np.intp)
    given = ~np.isin(problem.feature_of, without)
    if only is not None:
        given &= np.isin(problem.feature_of, only)
    if not isinstance(learner, Differentiable):
        given &= ~np.isin(problem.feature_of, old)
    if not given.any():
        raise NotFound("no feature was left to fit it on")
    seen = problem.with_columns(given)
    with one_thread():
        if not isinstance(learner, Differentiable):
            return Fitted(learner, learner.fit(seen, seed), seen, given)
        off = np.isin(seen.feature_of, old) & (penalty == "reliance")
        for attempt in range(1, ATTEMPTS + 1):
            own_seed = int(np.random.SeedSequence([seed, attempt]).generate_state(1)[0])
            try:
                if len(away_from):
                    model, weights = train(learner, seen, own_seed, away_from, penalty, weight)
                else:
                    model, weights = learner.fit(seen, own_seed), []
            except NotFound:
                reason = "it never got away from the old features, or its loss diverged"
                continue
            fitted = Fitted(learner, model, seen, given, old, off, attempt, weights)
            if not collapsed(fitted, old):
                return fitted
            reason = "it collapsed, though a linear model learns from the same features"
            # Too much sparsity is what makes a fit collapse.
            learner = getattr(learner, "with_less_sparsity", lambda same=learner: same)()
    raise NotFound(f"in each of {ATTEMPTS} attempts, {reason}")
