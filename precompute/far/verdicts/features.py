"""Each feature's answer: does an equally good model do without it?"""

from collections import Counter
from statistics import fmean

from precompute.far.verdicts.judge import Judge
from precompute.far.verdicts.rules import feature_answer
from precompute.far.verdicts.scores import LEVEL
from precompute.formats.study import Answer, FeatureRow, Interval, Model, Verdict

TRIES = 2  # models without each feature: one with it dropped, and one with it replaced


def level(features: int) -> float:
    """The confidence level of each interval, at which all of them hold together (Bonferroni)."""
    return 1 - (1 - LEVEL) / max(1, TRIES * features)


def feature_rows(judge: Judge, rivals: list[Model]) -> list[FeatureRow]:
    evidence, scorer, referee = judge.evidence, judge.scorer, judge.referee
    control, each = judge.scores[evidence.controls[0]].mean(0), level(len(evidence.tested))
    lists = [audit.free_choice for audit in evidence.audits if audit.free_choice] or [
        fit.summary.top for name in evidence.controls for fit in evidence.fits(name)
    ]
    short_lists, rows = evidence.plan.design.settings.short_lists, []
    for at, feature in enumerate(evidence.tested):
        trials = [audit.trials[at] for audit in evidence.audits]
        dropped = evidence.pooled(trial.dropped for trial in trials).mean(0)
        replaced = evidence.pooled(trial.replaced for trial in trials).mean(0)
        gaps = [scorer.difference(scores, judge.controls, each) for scores in (dropped, replaced)]
        judged = [(referee.verdict(gap)[0], gap) for gap in gaps]
        verdict, gap = max(judged, key=_merit)
        answer = feature_answer(verdict, judged[0][0], referee.has_signal)
        # A rival has passed its own test. A rival list shares no feature with the control's.
        if verdict != "equivalent" and rivals and (short_lists or feature in rivals[0].without):
            verdict, gap, answer = rivals[0].verdict, rivals[0].gap, "avoided"
        tried = Counter(trial.substitute for trial in trials if trial.substitute is not None)
        substitute, times = tried.most_common(1)[0] if tried and referee.has_signal else (None, 0)
        rows.append(
            FeatureRow(
                feature=feature,
                selected=fmean(feature in top for top in lists),
                drop_cost=scorer.difference(control, dropped, each),
                substitute=substitute,
                substitute_share=times / max(1, tried.total()),
                gap=gap,
                verdict=verdict,
                answer=answer,
            )
        )
    return rows


def answers(
    judge: Judge, rows: list[FeatureRow], models: list[Model], rivals: list[Model]
) -> list[Answer]:
    """By feature. The controls need no test to be as good as themselves."""
    found: list[Answer] = ["no signal"] * len(judge.data.features)
    if judge.referee.has_signal:
        named = [m for m in models if m.role == "named" and m.verdict == "equivalent"]
        avoided = judge.weightless(judge.evidence.controls)
        for model in rivals + named:
            avoided[model.without] = True
        found = ["avoided" if is_avoided else "untested" for is_avoided in avoided]
    for row in rows:
        found[row.feature] = row.answer
    for feature in judge.evidence.plan.unused:
        found[feature] = "unused"
    return found


def _merit(judged: tuple[Verdict, Interval]) -> tuple[int, float]:
    """One equivalent model is enough, but a feature is needed only if both models are worse."""
    verdict, gap = judged
    return ["worse", "inconclusive", "equivalent"].index(verdict), gap.estimate
