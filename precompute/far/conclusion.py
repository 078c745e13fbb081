"""What a study found, in plain words that claim no more than its verdicts."""

from collections import Counter

from precompute.far.names import count, listing
from precompute.formats.far import FarResult, Model


def conclude(result: FarResult) -> list[str]:
    paragraphs = [_controls(result)]
    if result.has_signal:
        paragraphs += [
            _far_models(result),
            *(_ban(result, m) for m in result.by_method("named")),
        ]
    if result.ran_out:
        paragraphs.append(
            f"The search stopped after {count(len(result.curve) - 1, 'far model')}: fewer than "
            f"{count(result.top, 'feature')} had not been in a top list. "
            "A smaller --top goes further."
        )
    paragraphs += [
        f"{failure.name} could not be fitted, which says nothing about the data. {failure.reason}"
        for failure in result.failures
    ]
    return [paragraph for paragraph in paragraphs if paragraph]


def _controls(result: FarResult) -> str:
    controls, baselines = result.by_method("control"), result.baselines
    accuracy = result.controls_accuracy
    text = (
        f"Ordinary training ({count(len(controls), 'control')}) is right for "
        f"{accuracy.estimate:.1%} of held-out rows (95% interval {accuracy.low:.1%} to "
        f"{accuracy.high:.1%}). Logistic regression gets {baselines.logistic_test:.1%}, and "
        f"guessing the commonest class {baselines.majority:.1%}."
    )
    if not result.has_signal:
        return (
            f"{text} The controls are not clearly better than guessing, so their top features "
            "explain nothing, and no model is called equivalent."
        )
    times = Counter(feature for control in controls for feature in control.top)
    core = [result.features[feature] for feature, seen in times.items() if seen == len(controls)]
    shared = f"All of them name {listing(core)}." if core else "None is named by all of them."
    return f"{text} Their top-{result.top} lists hold {count(len(times), 'feature')}. {shared}"


def _far_models(result: FarResult) -> str:
    chain = result.by_method(result.settings.method)
    if not chain:
        return ""
    margin = f"{result.settings.margin * 100:g} points"
    question = "Would an equally good model have named other features?"
    # A ban-and-retrain twin answers the question as well as a far model does.
    tried = chain + result.by_method("ban")
    if found := [model for model in tried if model.verdict == "equivalent" and model.let_go]:
        best = found[0]
        return (
            f"{question} Yes. {len(found)} of the {len(tried)} models tried came within {margin} "
            f"of the controls without relying on their top features. {best.name} names "
            f"{listing(result.top_features(best.name))} instead, and {_score(result, best)}. "
            "So the controls' list is one explanation among several."
        )
    if holding := [model for model in chain if model.verdict == "equivalent"]:
        name, cost = holding[0].name, holding[0].shuffle_cost.estimate
        return (
            f"{question} Not shown. {name} is as accurate, but has not let go of the old "
            f"features: shuffling them costs it {cost * 100:.1f} points."
        )
    first = f"Kept from the controls' top features, {chain[0].name} {_score(result, chain[0])}."
    if all(model.verdict == "worse" for model in tried):
        return (
            f"{question} None was found: every other model is worse by more than {margin}. {first} "
            "A failed search does not prove those features necessary."
        )
    return (
        f"{question} These rows cannot say. {first} No model is shown to be as good, to within "
        f"{margin}, but not every one is shown to be worse. More rows would narrow the intervals."
    )


def _ban(result: FarResult, model: Model) -> str:
    answer = {
        "equivalent": "Yes.",
        "worse": "None was found, which does not prove that none exists.",
        "inconclusive": "These rows cannot say.",
    }[model.verdict]
    banned = listing(result.features[feature] for feature in model.old)
    return (
        f"Is there an equally good model without {banned}? {answer} "
        f"The retrained model {_score(result, model)}."
    )


def _score(result: FarResult, model: Model) -> str:
    gap = model.gap
    lost = listing(result.classes[number] for number in model.given_up)
    return (
        f"scores {model.accuracy.estimate:.1%}, {gap.estimate * 100:+.1f} points on the controls "
        f"(95% interval {gap.low * 100:+.1f} to {gap.high * 100:+.1f})"
        + (f", and has largely given up on {lost}" if lost else "")
    )
