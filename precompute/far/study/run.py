"""A whole study, in rounds of tasks: controls, far models, bans, and then the audits."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from precompute.far.dataset import Dataset, Positions
from precompute.far.learners.choice import make_learner
from precompute.far.learners.protocol import likely_seconds, traits
from precompute.far.learners.threads import one_thread
from precompute.far.study.baselines import linear_baseline, random_lists, scores_with_only
from precompute.far.study.evidence import Audit, Evidence
from precompute.far.study.fitting import Fit, Fitter, Place, old_features
from precompute.far.study.folds import Fold
from precompute.far.study.plan import Design, Plan, find_signature, make_plan, warning
from precompute.far.study.substitutes import free_choice, try_without
from precompute.far.tables.cohort import only_shared
from precompute.far.verdicts.findings import summarise
from precompute.formats.far_settings import REFIT_SECONDS, FarSettings
from precompute.formats.study import Cost, Failure, FarResult
from precompute.formats.study_files import study_settings
from precompute.jobs import Machine, Task, console, run_tasks

Outcomes = list[Fit | Failure]

QUICK = 4  # seconds: a study that is likely to take less is not worth starting other processes for


def run_study(
    data: Dataset,
    settings: FarSettings,
    machine: Machine,
    folder: Path | None = None,
    *,
    cohort: Dataset | None = None,
    shared_only: bool = False,
    model: Any = None,
    importance: Any = "auto",
) -> FarResult:
    """`model` is the user's own, if there is one. Tasks are saved in a locked `folder`."""
    if shared_only:
        if cohort is None:
            raise ValueError("--shared-only needs --test, the second cohort's table.")
        cohort.require(find_signature(data, settings))
        data, cohort = only_shared(data, cohort)
    learner = make_learner(
        settings.model_name if model is None else model,
        importance=importance,
        size=len(find_signature(data, settings)) or settings.size,
        training=settings.training,
        device=machine.device,
    )
    plan = make_plan(data, settings, learner, cohort)
    for line in filter(None, [*plan.notes, warning(plan)]):
        console.print(line)
    study = _Study(plan, machine, folder)
    study.fit_controls()
    study.fit_chains()
    study.fit_bans()
    evidence = study.audit()
    with one_thread():
        result = summarise(evidence)
    result._cost = Cost(study.seconds, machine.device)
    return result


class _Study:
    def __init__(self, plan: Plan, machine: Machine, folder: Path | None) -> None:
        self.plan, self.settings, self.folder = plan, plan.design.settings, folder
        self.splits = [*plan.folds, *filter(None, [plan.final])]
        self.pushed = traits(plan.design.learner).differentiable
        self.fit_seconds = likely_seconds(plan.design.learner, *plan.data.values.shape)
        fits = len(self.splits) * (plan.controls + self.settings.chain_length + 1)
        quick = fits * self.fit_seconds < QUICK and not (machine.jobs or machine.scheduler)
        self.machine = replace(machine, jobs=1) if quick else machine
        self.seconds = 0.0
        self.models: dict[str, list[Fit]] = {}  # by name, then by split
        self.failures: dict[str, Failure] = {}

    def fit_controls(self) -> None:
        places = [Place("control", step) for step in range(1, self.plan.controls + 1)]
        self._fit("Controls", [self._chain([place]) for place in places])
        if not self.models:
            reason = next(iter(self.failures.values())).reason
            raise ValueError(f"No control could be fitted, so nothing can be concluded. {reason}")

    def fit_chains(self) -> None:
        """Each split has its own chain: another split's top lists were chosen on its test rows."""
        settings, controls = self.settings, list(self.models)
        penalty = settings.method if self.pushed else None
        far = [Place("far", step, penalty) for step in range(1, settings.chain_length + 1)]
        paper = [Place("paper", step, "hinge") for step in range(1, settings.paper + 1)]
        printed = [Place("paper", 1, "printed")] if paper else []
        chains = (far, controls), (paper, controls[:1]), (printed, controls[:1])
        self._fit("Far models", [self._chain(places, start) for places, start in chains if places])

    def fit_bans(self) -> None:
        """A far model that was not pushed is its own twin."""
        steps = range(1, self.settings.far + 1) if self.pushed else ()
        bans = [
            self._chain([Place("twin", step)], self.models[f"far-{step}"][0].references)
            for step in steps
            if f"far-{step}" in self.models
        ]
        named = [self._chain([Place("named")])] if self.plan.design.ban else []
        self._fit("Ban and retrain", bans + named)

    def audit(self) -> Evidence:
        plan = self.plan
        evidence = Evidence(plan, self.models, list(self.failures.values()), audits=[])
        control, tasks = self.models[evidence.controls[0]], []
        for fold in plan.folds:
            lists = [fits[fold.number].top for fits in self.models.values()]
            lists = lists if fold.number < self.settings.folds else []
            run = partial(_audit, plan.design, fold, control[fold.number], evidence.tested, lists)
            refits = len(lists) + self.settings.random_sets * bool(lists)
            tasks.append(
                self._task("audits", fold, run, 4 * self.fit_seconds + refits * REFIT_SECONDS)
            )
        return replace(evidence, audits=self._run("Audits", tasks))

    def _chain(self, places: list[Place], start: Sequence[str] = ()) -> list[Task[Outcomes]]:
        """A task in each split, which fits these models in turn."""
        tasks = []
        for fold in self.splits:
            references = [self.models[name][fold.number] for name in start]
            run = partial(_fit_in_turn, self.plan.design, fold, places, references)
            tasks.append(self._task(places[0].name, fold, run, len(places) * self.fit_seconds))
        return tasks

    def _fit(self, title: str, work: Sequence[Sequence[Task[Outcomes]]]) -> None:
        """Run `work`, a task a split for each item, and keep the models that every split fitted."""
        results = iter(self._run(title, [task for tasks in work for task in tasks]))
        for tasks in work:
            for outcomes in zip(*[next(results) for _ in tasks], strict=False):
                fits = [outcome for outcome in outcomes if isinstance(outcome, Fit)]
                if failed := [outcome for outcome in outcomes if isinstance(outcome, Failure)]:
                    self.failures[failed[0].name] = failed[0]
                else:
                    self.models[fits[0].place.name] = fits
        if self.plan.cohort:
            self.plan.cohort.require(at for fits in self.models.values() for at in fits[-1].top)

    def _task[Result](
        self, name: str, fold: Fold, run: Callable[[], Result], seconds: float
    ) -> Task[Result]:
        study = study_settings(self.settings, self.plan.data.checksum)
        cohort = self.plan.cohort and self.plan.cohort.checksum
        return Task({**study, "cohort": cohort, "task": name, "split": fold.number}, run, seconds)

    def _run[Result](self, title: str, tasks: Sequence[Task[Result]]) -> list[Result]:
        done = run_tasks(title, tasks, self.machine, self.folder)
        self.seconds += sum(one.seconds for one in done)
        return [one.result for one in done]


def _fit_in_turn(design: Design, fold: Fold, places: list[Place], start: list[Fit]) -> Outcomes:
    """Each model keeps away from `start` and from those before it, while features last."""
    chain: list[Fit] = []
    window = design.settings.window or len(places)
    with one_thread():
        fitter = Fitter(design, fold)
        for place in places:
            references = start + chain[-window:]
            if references and len(fold.usable) - len(old_features(references)) < design.top:
                break
            outcome = fitter.fit(place, references)
            if isinstance(outcome, Failure):
                return [*chain, outcome]
            chain.append(outcome)
    return [*chain]


def _audit(
    design: Design, fold: Fold, control: Fit, features: list[int], lists: list[Positions]
) -> Audit:
    """`lists` are the models' top lists, which are refitted in the first repeat only."""
    with one_thread():
        fitter = Fitter(design, fold)
        random = random_lists(fitter) if lists else []
        return Audit(
            baseline=linear_baseline(fitter),
            trials=try_without(fitter, control, features),
            top_alone=[scores_with_only(fitter, features) for features in lists],
            random_sets=[scores_with_only(fitter, features) for features in random],
            free_choice=free_choice(fitter),
        )
