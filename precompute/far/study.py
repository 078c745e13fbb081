"""A whole study, in four rounds of tasks: controls, far models, bans and linear refits."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from precompute.far.baselines import right_with_only, tuned_logistic
from precompute.far.dataset import Dataset, Positions
from precompute.far.findings import Evidence, summarise
from precompute.far.fitting import Fit, Fitter, old_features, one_thread
from precompute.far.folds import Fold
from precompute.far.plan import Plan, make_plan
from precompute.formats.far import Failure, FarResult, Method, study_settings
from precompute.formats.far_settings import REFIT_SECONDS, FarSettings
from precompute.jobs import Machine, Task, console, run_tasks

Result = TypeVar("Result")
Outcomes = list[Fit | Failure]


def run_study(
    data: Dataset, settings: FarSettings, machine: Machine, folder: Path | None = None
) -> tuple[FarResult, float]:
    """The result, and the seconds of computing behind it. Tasks are saved in a locked `folder`."""
    plan = make_plan(data, settings)
    for note in plan.notes:
        console.print(note)
    study = _Study(plan, machine, folder)
    study.fit_controls()
    study.fit_chains()
    study.fit_bans()
    return summarise(study.refit()), study.seconds


class _Study:
    def __init__(self, plan: Plan, machine: Machine, folder: Path | None) -> None:
        self.plan, self.settings, self.machine, self.folder = plan, plan.settings, machine, folder
        self.fitters = [
            Fitter(fold, plan.settings, plan.top, machine.device) for fold in plan.folds
        ]
        self.fit_seconds = plan.settings.training.seconds(*plan.data.values.shape)
        self.seconds = 0.0
        self.models: dict[str, list[Fit]] = {}  # by name, then by fold
        self.failures: dict[str, Failure] = {}

    def fit_controls(self) -> None:
        steps = range(1, self.settings.controls + 1)
        self._fit("Controls", [self._alone("control", step) for step in steps])
        if not self.models:
            reason = next(iter(self.failures.values())).reason
            raise ValueError(f"No control could be fitted, so nothing can be concluded. {reason}")

    def fit_chains(self) -> None:
        """Each fold has its own chain: another fold's top lists were chosen on its test rows."""
        settings, controls = self.settings, list(self.models)
        chains: list[tuple[Method, int, list[str]]] = [
            (settings.method, settings.chain_length, controls),
            ("paper", settings.paper, controls[:1]),
            ("printed", min(settings.paper, 1), controls[:1]),
        ]
        self._fit(
            "Far models",
            [
                [
                    self._task(
                        f"{method} chain",
                        fitter.fold,
                        partial(_chain, fitter, method, length, self._fits(start, fitter)),
                        length * self.fit_seconds,
                    )
                    for fitter in self.fitters
                ]
                for method, length, start in chains
                if length
            ],
        )

    def fit_bans(self) -> None:
        twinned = (self.models.get(f"far-{step}") for step in range(1, self.settings.far + 1))
        bans = [self._alone("ban", fits[0].step, fits[0].references) for fits in twinned if fits]
        self._fit("Ban and retrain", [*bans, self._alone("named", 1)] if self.plan.ban else bans)

    def refit(self) -> Evidence:
        """Logistic regressions on all features, on each top list, and on random lists."""
        plan, tasks = self.plan, []
        for fold in plan.folds:
            # The same draw in each fold, so that a list is pooled over folds as a model's is.
            random = np.random.default_rng(self.settings.seed)
            lists = [np.array(fits[fold.number].summary.top) for fits in self.models.values()]
            for _ in range(self.settings.random_sets):
                order = random.permutation(len(plan.data.features))
                lists.append(order[fold.scale[order] > 0][: plan.top])
            seconds = self.fit_seconds + len(lists) * REFIT_SECONDS
            tasks.append(self._task("refits", fold, partial(_refits, fold, lists), seconds))
        validation, logistic_right, right = zip(*self._run("Audits", tasks), strict=True)
        alone = (np.sum(right, 0) / len(plan.data.labels)).tolist()
        return Evidence(
            plan=plan,
            models=self.models,
            failures=list(self.failures.values()),
            logistic_validation=float(np.mean(validation)),
            logistic_test=sum(logistic_right) / len(plan.data.labels),
            top_alone=dict(zip(self.models, alone, strict=False)),
            random_sets=alone[len(self.models) :],
        )

    def _alone(
        self, method: Method, step: int, references: Sequence[str] = ()
    ) -> list[Task[Outcomes]]:
        """A task in each fold, for a model on which no other depends."""
        ban = self.plan.ban if method == "named" else []
        return [
            self._task(
                f"{method} {step}",
                fitter.fold,
                partial(_single, fitter, method, step, self._fits(references, fitter), ban),
                self.fit_seconds,
            )
            for fitter in self.fitters
        ]

    def _fits(self, names: Sequence[str], fitter: Fitter) -> list[Fit]:
        return [self.models[name][fitter.fold.number] for name in names]

    def _fit(self, title: str, work: Sequence[Sequence[Task[Outcomes]]]) -> None:
        """Run `work`, a task a fold for each item, and keep the models that every fold fitted."""
        results = iter(self._run(title, [task for tasks in work for task in tasks]))
        for tasks in work:
            for outcomes in zip(*[next(results) for _ in tasks], strict=False):
                if failed := [outcome for outcome in outcomes if isinstance(outcome, Failure)]:
                    self.failures[failed[0].name] = failed[0]
                else:
                    self.models[outcomes[0].name] = [o for o in outcomes if isinstance(o, Fit)]

    def _task(
        self, name: str, fold: Fold, run: Callable[[], Result], seconds: float
    ) -> Task[Result]:
        study = study_settings(self.settings, self.plan.data.checksum)
        return Task({**study, "task": name, "fold": fold.number}, run, seconds)

    def _run(self, title: str, tasks: Sequence[Task[Result]]) -> list[Result]:
        done = run_tasks(title, tasks, self.machine, self.folder)
        self.seconds += sum(one.seconds for one in done)
        return [one.result for one in done]


def _single(
    fitter: Fitter, method: Method, step: int, references: list[Fit], ban: list[int]
) -> Outcomes:
    return [fitter.fit(method, step, references, ban)]


def _chain(fitter: Fitter, method: Method, length: int, controls: list[Fit]) -> Outcomes:
    """Each model keeps away from the controls and from those before it, while features last."""
    chain: list[Fit] = []
    window = fitter.settings.window or length
    for step in range(1, length + 1):
        references = controls + chain[-window:]
        if len(fitter.fold.usable) - len(old_features(references)) < fitter.top:
            break
        outcome = fitter.fit(method, step, references)
        if isinstance(outcome, Failure):
            return [*chain, outcome]
        chain.append(outcome)
    return [*chain]


def _refits(fold: Fold, lists: list[Positions]) -> tuple[float, int, list[int]]:
    with one_thread():
        return *tuned_logistic(fold), [right_with_only(fold, features) for features in lists]
