"""The verdicts on a second cohort, from models that were fitted on the whole of the first."""

import numpy as np

from precompute.far.study.evidence import Evidence
from precompute.far.verdicts.judge import recalls
from precompute.far.verdicts.rules import Referee, given_up
from precompute.far.verdicts.scores import Scorer
from precompute.formats.study import Cohort, CohortModel


def judge_cohort(evidence: Evidence, names: list[str]) -> Cohort | None:
    if (cohort := evidence.plan.cohort) is None:
        return None
    settings, labels = evidence.plan.design.settings, cohort.labels
    scorer = Scorer(settings.score, labels, cohort.groups)
    fits = {name: evidence.models[name][-1] for name in names}
    controls = np.mean([fits[name].scores for name in evidence.controls], 0)
    right = np.mean([fits[name].predicted == labels for name in evidence.controls], 0)
    referee, models = Referee(settings.margin, scorer.beats_guessing(controls)), []
    for name, fit in fits.items():
        gap = scorer.difference(fit.scores, controls)
        lost = given_up(recalls(labels, 1.0 * (fit.predicted == labels)), recalls(labels, right))
        decide = referee.next_in_chain if fit.place.role == "far" else referee.verdict
        score, verdict = scorer.interval(fit.scores), decide(gap, bool(lost))[0]
        models.append(
            CohortModel(name=name, top=fit.summary.top, score=score, gap=gap, verdict=verdict)
        )
    return Cohort(
        source=cohort.source,
        rows=len(labels),
        chance=scorer.mean(scorer.guessing),
        has_signal=referee.has_signal,
        models=models,
    )
