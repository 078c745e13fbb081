"""The migration of a stored study from format version 1. Nothing is recomputed or lost."""

from collections import Counter
from typing import Any

from precompute.formats.study import Answer, Outcome

Stored = dict[str, Any]

OLD_INTERVALS = (
    "This study was made by an earlier version, and its intervals are of the old kind: a "
    "percentile bootstrap, which is too narrow when errors are few. Its feature lists are the "
    "first fold's, and any model tried could give a Yes. Run it again for verdicts that hold."
)
ROLES_AND_PENALTIES = {  # version 1 held both in `method`
    "control": ("control", None),
    "reliance": ("far", "reliance"),
    "hinge": ("far", "hinge"),
    "ban": ("twin", None),
    "named": ("named", None),
    "paper": ("paper", "hinge"),
    "printed": ("paper", "printed"),
}
OUTCOMES: dict[Outcome, str] = {
    "yes": "Yes: a model that does not rely on the controls' top features was called equivalent.",
    "holding": "Not shown: a far model was as accurate, but still relied on the old features.",
    "worse": "None was found: every other model was worse.",
    "unsure": "These rows cannot say.",
    "untried": "No far model was fitted, so this study does not say.",
    "no signal": "There is no answer, as the controls are not clearly better than guessing.",
}


def from_version_1(old: Stored, checksum: str) -> Stored:
    study = dict(old)
    controls_score = study.pop("controls_accuracy")
    models = [_model(model) for model in old["models"]]
    controls = [model for model in models if model["role"] == "control"]
    named = Counter(
        feature for model in controls for fit in model["folds"] for feature in fit["top"]
    )
    tried = [model for model in models if model["role"] in ("far", "twin")]
    rivals = [model for model in tried if model["verdict"] == "equivalent" and model["let_go"]]
    outcome = _outcome(old["has_signal"], tried, rivals)
    baselines = dict(old["baselines"])
    baselines["chance"] = baselines.pop("majority")
    behind = baselines["controls_validation"] < baselines["logistic_validation"]
    training = old["settings"]["training"] | {"prune": False}
    return study | {
        "checksum": checksum,
        "settings": old["settings"] | {"repeats": 1, "training": training},
        "learner": {
            "name": "DeepType",
            "importance": "the length of its first-layer weights",
            "pushed": True,
        },
        "intervals": "bootstrap",
        "categorical": [],
        "groups": None,
        "models": models,
        "controls_score": controls_score,
        "controls_by_repeat": [controls_score["estimate"]],
        "controls_top": [feature for feature, _ in named.most_common(old["top"])],
        "too_small": None,
        "baselines": baselines | {"controls_behind": behind},
        "curve": [_renamed(point, accuracy="score") for point in old["curve"]],
        "feature_rows": [],
        "feature_level": 0.95,
        "answers": _answers(old, controls),
        "cohort": None,
        "outcome": outcome,
        "rivals": [model["name"] for model in rivals],
        "answer": [
            "This study asked whether an equally good model would have named other features.",
            OUTCOMES[outcome],
            "Its intervals are of the old kind, which can claim too much.",
        ],
        "conclusion": [*old["conclusion"], OLD_INTERVALS],
        "list_note": "Each list is the first fold's, and each score pools the fits of every fold.",
        "methods": OLD_INTERVALS,
        "citations": [],
    }


def _model(old: Stored) -> Stored:
    model = _renamed(old, shuffled_accuracy="shuffled_score")
    model["role"], model["penalty"] = ROLES_AND_PENALTIES[model.pop("method")]
    x, y, cluster = map(model.pop, ("map_x", "map_y", "cluster"))
    top, importance = old["folds"][0]["top"], old["importance"]
    return model | {
        "score": old["accuracy"],
        "withheld": None,
        "by_repeat": [{"score": old["accuracy"]["estimate"], "gap": old["gap"]["estimate"]}],
        "top": top,
        "top_share": sum(importance[at] for at in top) / sum(importance)
        if any(importance)
        else None,
        "rank": [
            at if weight else None for at, weight in zip(old["rank"], importance, strict=True)
        ],
        "stand_ins": [pair | {"within_classes": None} for pair in old["stand_ins"]],
        "patient_map": {"x": x, "y": y, "cluster": cluster},
    }


def _outcome(has_signal: bool, tried: list[Stored], rivals: list[Stored]) -> Outcome:
    """By version 1's own rule, so that it agrees with the conclusion that was stored."""
    chain = [model["verdict"] for model in tried if model["role"] == "far"]
    if not has_signal:
        return "no signal"
    if not chain:
        return "untried"
    if rivals:
        return "yes"
    if "equivalent" in chain:
        return "holding"
    return "worse" if all(model["verdict"] == "worse" for model in tried) else "unsure"


def _answers(old: Stored, controls: list[Stored]) -> list[Answer]:
    """Version 1's controls had some weight on every feature that was used."""
    equivalent = [model for model in old["models"] if model["verdict"] == "equivalent"]
    answers: list[Answer] = ["untested" if old["has_signal"] else "no signal"] * len(
        old["features"]
    )
    for feature in {feature for model in equivalent for feature in model["without"]}:
        answers[feature] = "avoided"
    for feature in set.intersection(*(set(model["without"]) for model in controls)):
        answers[feature] = "unused"
    return answers


def _renamed(record: Stored, **names: str) -> Stored:
    return {names.get(name, name): value for name, value in record.items()}
