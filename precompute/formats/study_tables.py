"""A study as the tables that its CSV files hold."""

from collections import Counter

import pandas as pd

from precompute.formats.study import FarResult, Interval, Model


def models_table(result: FarResult) -> pd.DataFrame:
    second = {model.name: model for model in result.cohort.models} if result.cohort else {}
    score, rows = result.settings.score, []
    for model in result.models:
        row = {
            "model": model.name,
            "kind": model.kind,
            "test_accuracy": model.accuracy.estimate,
            "verdict": model.verdict,
            "role": model.role,
            "penalty": model.penalty,
            "accuracy_low": model.accuracy.low,
            "accuracy_high": model.accuracy.high,
            **_spread("score", model.score),
            **_spread("gap", model.gap),
            "balanced_accuracy": model.balanced_accuracy,
            "old_features": len(model.old),
            "old_in_top": len(set(model.old) & set(model.top)),
            "top_share": model.top_share,
            f"shuffled_{score}": model.shuffled_score,
            "let_go": model.let_go,
            f"top_alone_{score}": model.top_alone,
        }
        row |= {f"recall_{name}": r for name, r in zip(result.classes, model.recall, strict=True)}
        row |= {f"gap_repeat_{at}": one.gap for at, one in enumerate(model.by_repeat, 1)}
        if there := second.get(model.name):
            row |= _spread("cohort_score", there.score) | _spread("cohort_gap", there.gap)
            row["cohort_verdict"] = there.verdict
        rows.append(row)
    return pd.DataFrame(rows)


def importance_table(result: FarResult) -> pd.DataFrame:
    tables = (
        pd.DataFrame(
            {
                "model": model.name,
                "feature": result.features,
                "importance": model.importance,
                "rank": pd.array(model.rank, "Int64"),
                "selected": _selected(model, list(range(len(result.features)))),
            }
        ).sort_values("rank", kind="stable")
        for model in result.models
    )
    return pd.concat(tables, ignore_index=True)


def signatures_table(result: FarResult) -> pd.DataFrame:
    rows = (
        (model.name, result.features[feature], selected)
        for model in result.models
        for feature, selected in zip(model.top, _selected(model, model.top), strict=True)
    )
    return pd.DataFrame(rows, columns=["model", "feature", "selected"])


def features_table(result: FarResult) -> pd.DataFrame:
    columns = ["feature", "selected", "drop_cost", "substitute", "verdict", "answer"]
    columns += ["drop_cost_low", "drop_cost_high", "substitute_share", "gap", "gap_low", "gap_high"]
    rows = [
        {
            **row.model_dump(),
            "feature": result.features[row.feature],
            "substitute": None if row.substitute is None else result.features[row.substitute],
            **_spread("drop_cost", row.drop_cost),
            **_spread("gap", row.gap),
        }
        for row in result.feature_rows
    ]
    return pd.DataFrame(rows, columns=columns)


TABLES = {
    "models": models_table,
    "importance": importance_table,
    "signatures": signatures_table,
    "features": features_table,
}


def _spread(name: str, interval: Interval) -> dict[str, float]:
    return {name: interval.estimate, f"{name}_low": interval.low, f"{name}_high": interval.high}


def _selected(model: Model, features: list[int]) -> list[float]:
    """For each feature, the share of the splits in which the model's top list holds it."""
    times = Counter(feature for fit in model.folds for feature in fit.top)
    return [times[feature] / len(model.folds) for feature in features]
