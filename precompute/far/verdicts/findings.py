"""From every split's fits to one result, in which each conclusion is decided once."""

from statistics import fmean

import numpy as np

from precompute.far.learners.protocol import traits
from precompute.far.study.evidence import Evidence
from precompute.far.verdicts import audits, features, rules
from precompute.far.verdicts.cohort import judge_cohort
from precompute.far.verdicts.judge import Judge
from precompute.far.words.conclusion import answer, conclusion, list_note
from precompute.far.words.methods import methods
from precompute.formats.study import Baselines, CurvePoint, FarResult, LearnerNote, Model, Role

ORDER: list[Role] = ["control", "far", "twin", "named", "paper"]


def summarise(evidence: Evidence) -> FarResult:
    plan, data, judge = evidence.plan, evidence.plan.data, Judge(evidence)
    settings = plan.design.settings
    names = sorted(evidence.models, key=lambda name: ORDER.index(evidence.fits(name)[0].place.role))
    models = [judge.model(name) for name in names]
    chain = [model for model in models if model.role == "far"]
    rivals = rules.rivals(chain)
    predicted = np.array([model.predicted for model in models])
    failed = {failure.name for failure in evidence.failures}
    rows = features.feature_rows(judge, rivals)
    result = FarResult(
        source=data.source,
        label=data.label,
        checksum=data.checksum,
        notes=plan.notes,
        settings=settings,
        learner=_learner_note(evidence),
        top=plan.design.top,
        intervals="gaffke",
        features=data.features,
        categorical=np.unique(data.feature_of[data.is_indicator]).tolist(),
        marked=list(data.marked),
        classes=data.classes,
        patients=data.patients,
        groups=plan.groups,
        labels=data.labels.tolist(),
        test_fold=evidence.pooled(np.full(len(f.test), f.number) for f in plan.folds)[0].tolist(),
        models=models,
        failures=evidence.failures,
        ran_out=len(chain) < settings.chain_length and f"far-{len(chain) + 1}" not in failed,
        controls_score=judge.scorer.interval(judge.controls),
        controls_by_repeat=list(map(judge.scorer.mean, judge.controls_by_repeat)),
        controls_top=evidence.tested,
        has_signal=judge.referee.has_signal,
        too_small=plan.too_small,
        baselines=_baselines(judge),
        curve=[_curve_start(judge), *map(_curve_point, chain)],
        disagreement=[(predicted != row).sum(1).tolist() for row in predicted],
        cluster_agreement=audits.cluster_agreement([evidence.fits(name)[0] for name in names]),
        feature_rows=rows,
        feature_level=features.level(len(rows)),
        answers=features.answers(judge, rows, models, rivals),
        cohort=judge_cohort(evidence, names),
        outcome=rules.outcome(chain, judge.referee.has_signal),
        rivals=[model.name for model in rivals],
        answer=[],
        conclusion=[],
        list_note=list_note(settings),
        methods="",
        citations=[],
    )
    paragraph, citations = methods(result, plan.counts)
    words = {"answer": answer(result), "conclusion": conclusion(result)}
    return result.model_copy(update={**words, "methods": paragraph, "citations": citations})


def _learner_note(evidence: Evidence) -> LearnerNote:
    own, control = traits(evidence.plan.design.learner), evidence.fits(evidence.controls[0])[0]
    return LearnerNote(name=own.name, importance=control.importance_name, pushed=own.differentiable)


def _baselines(judge: Judge) -> Baselines:
    evidence, mean = judge.evidence, judge.scorer.mean
    linear = [audit.baseline for audit in evidence.audits]
    linear_validation = fmean(baseline.validation_accuracy for baseline in linear)
    fits = [fit.summary for name in evidence.controls for fit in evidence.fits(name)]
    held_out = [fit.validation_accuracy for fit in fits if fit.validation_accuracy is not None]
    random_sets = zip(*(audit.random_sets for audit in judge.first_repeat), strict=True)
    return Baselines(
        chance=mean(judge.scorer.guessing),
        logistic_test=mean(evidence.pooled(baseline.scores for baseline in linear).mean(0)),
        logistic_validation=linear_validation,
        controls_validation=fmean(held_out) if held_out else None,
        controls_behind=bool(held_out) and round(fmean(held_out) - linear_validation, 3) < 0,
        random_sets=[mean(evidence.pooled(by_fold)[0]) for by_fold in random_sets],
    )


def _curve_start(judge: Judge) -> CurvePoint:
    gap = judge.scorer.difference(judge.controls, judge.controls)
    score, verdict = judge.scorer.interval(judge.controls), judge.referee.verdict(gap)[0]
    return CurvePoint(step=0, old_count=0, score=score, gap=gap, verdict=verdict)


def _curve_point(model: Model) -> CurvePoint:
    return CurvePoint(
        step=model.step,
        old_count=fmean([fit.old_count for fit in model.folds]),
        score=model.score,
        gap=model.gap,
        verdict=model.verdict,
    )
