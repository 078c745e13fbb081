"""`find_far_models`: the far-models study, from Python."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from precompute.far.study.run import run_study
from precompute.far.tables.cohort import frame_cohort
from precompute.far.tables.frames import frame_dataset
from precompute.formats.far_settings import Score, Training, check_settings
from precompute.formats.study import FarResult
from precompute.jobs import Machine

Names = str | Sequence[str]


def find_far_models(
    X: Any,
    y: Any,
    *,
    model: Any = None,
    importance: str | Callable[[Any], Any] = "auto",
    size: int | None = None,
    signature: Names | None = (),
    score: Score = "accuracy",
    test: tuple[Any, Any] | tuple[Any, Any, Any] | None = None,
    shared_only: bool = False,
    group: Any = None,
    features: Names = (),
    exclude: Names = (),
    drop_classes: Names = (),
    ban: Names = (),
    controls: int = 10,
    far: int = 3,
    chain: int = 0,
    top: int | None = None,
    margin: float = 0.03,
    seed: int = 0,
    folds: int = 5,
    repeats: int = 3,
    method: str = "reliance",
    weight: float | None = None,
    window: int | None = None,
    paper: int = 0,
    random_sets: int = 200,
    keep: int | None = None,
    counts: bool | None = None,
    steps: int | None = None,
    chen: bool = False,
    training: Training | Mapping[str, Any] | str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    device: str = "cpu",
) -> FarResult:
    """Would an equally good model of `y` have named other features of `X`? Print the result.

    `X` is a data frame or an array, with a row for each sample. An array's features are called x0,
    x1 and so on. `y` and `group` each have a value for each row, or name a column of `X`. `test`
    is a second cohort's `(X, y)`, or `(X, y, group)`.

    `model` is "deeptype", "linear", "forest", a scikit-learn classifier or pipeline, a `Learner`,
    or a function from (columns, classes) to a torch module. By default it is "deeptype", or
    "linear" with `size` or `signature`. `importance` is what `RFE` takes as `importance_getter`,
    or "permutation". The other keywords are the options of `precompute far`.

        result = find_far_models(X, y, size=25)
        result.top_features("far-1")
        result.save("study")

    The method is from Chak and Anderson, "Finding Multiple Interpretations in Datasets".
    """
    own = None if isinstance(model, str) else model
    if chen and training is not None:
        raise ValueError("Give chen or training, but not both.")
    settings = check_settings(
        steps=steps,
        model=model if own is None else "own",
        size=size,
        signature=_names(() if signature is None else signature),
        score=score,
        ban=_names(ban),
        controls=controls,
        far=far,
        chain=chain,
        top=top,
        margin=margin,
        seed=seed,
        folds=folds,
        repeats=repeats,
        method=method,
        weight=weight,
        window=window,
        paper=paper,
        random_sets=random_sets,
        keep=keep,
        counts=counts,
        training="chen" if chen else training,
    )
    if test is not None and not (isinstance(test, tuple | list) and len(test) in (2, 3)):
        raise ValueError("test must be the second cohort's (X, y), or (X, y, group).")
    machine = Machine(jobs, scheduler, device)
    machine.check()
    data = frame_dataset(
        X, y, group=group, features=features, exclude=exclude, drop_classes=drop_classes
    )
    cohort = None
    if test is not None:
        same_column = group if isinstance(group, str) else None
        second, labels, groups = (*test, same_column)[:3]
        cohort = frame_cohort(second, labels, data, group=groups, drop_classes=drop_classes)
    return run_study(
        data,
        settings,
        machine,
        cohort=cohort,
        shared_only=shared_only,
        model=own,
        importance=importance,
    )


def _names(given: Names) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(map(str, given))
