"""One model in one fold: trained, retried if it collapses, and measured."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from precompute.far.baselines import learnable
from precompute.far.closeness import PrintedFormula, RankHinge, Reliance
from precompute.far.dataset import Positions, Values
from precompute.far.deeptype import Repulsion, Rows, Trainer, nearest
from precompute.far.folds import Fold
from precompute.far.network import DeepType
from precompute.far.verdicts import recalls
from precompute.formats.far import Failure, FoldFit, Method
from precompute.formats.far_settings import FarSettings, Training

ATTEMPTS = 3
SHUFFLES = 10
PAPER_WEIGHT = 0.01
CLOSENESS: dict[Method, type[Reliance | RankHinge]] = {
    "reliance": Reliance,
    "hinge": RankHinge,
    "paper": RankHinge,
    "printed": PrintedFormula,
}
STEMS: dict[Method, str] = {"reliance": "far", "hinge": "far", "ban": "banned"}


@dataclass(frozen=True, eq=False)
class Fit:
    method: Method
    step: int
    references: list[str]
    importance: Values  # (feature,)
    old: Positions
    summary: FoldFit
    predicted: Positions  # (test row,)
    right_when_shuffled: NDArray[np.float64]  # (test row,): a share of the shuffles
    patient_map: Values  # (row, 2)
    clusters: Positions  # (row,)

    @property
    def name(self) -> str:
        return model_name(self.method, self.step)


def model_name(method: Method, step: int) -> str:
    return "named-ban" if method == "named" else f"{STEMS.get(method, method)}-{step}"


def old_features(references: Sequence[Fit]) -> Positions:
    return np.unique(np.array([fit.summary.top for fit in references], np.intp))


@dataclass(frozen=True, eq=False)
class Fitter:
    fold: Fold
    settings: FarSettings
    top: int
    device: str = "cpu"

    def fit(
        self, method: Method, step: int, references: Sequence[Fit] = (), ban: Sequence[int] = ()
    ) -> Fit | Failure:
        """A fit that keeps away from the top lists of `references`, or goes without `ban`."""
        old = np.union1d(old_features(references), np.array(ban, np.intp))
        allowed = np.setdiff1d(self.fold.usable, old)
        inputs = allowed if method in ("ban", "named") else self.fold.usable
        with one_thread():
            values = torch.from_numpy(self.fold.scaled(inputs)).to(self.device)
            training = self.settings.training.for_rows(len(self.fold.train))
            for attempt in range(ATTEMPTS):
                seed = self._seed(method, step, attempt)
                trainer = self._trainer(method, references, values, inputs, training, seed)
                if not trainer.run():
                    reason = "it never got away from the old features, or its loss diverged"
                    continue
                with torch.no_grad():
                    if self._collapsed(trainer, allowed):
                        reason = "it collapsed, though a linear model learns from the same features"
                        # Too much sparsity is what makes a fit collapse.
                        training = training.sparser(1 / 3)
                        continue
                    names = [reference.name for reference in references]
                    return self._measure(method, step, names, attempt, trainer, values, inputs, old)
        where = f"In fold {self.fold.number + 1}, in each of {ATTEMPTS} attempts"
        return Failure(name=model_name(method, step), reason=f"{where}, {reason}.")

    def _seed(self, method: Method, step: int, attempt: int) -> int:
        key = [self.settings.seed, self.fold.number, step, attempt, *method.encode()]
        return int(np.random.SeedSequence(key).generate_state(1)[0])

    def _trainer(
        self,
        method: Method,
        references: Sequence[Fit],
        values: torch.Tensor,
        inputs: Positions,
        training: Training,
        seed: int,
    ) -> Trainer:
        fold, repulsion = self.fold, None
        if method in CLOSENESS:
            importances = np.stack([reference.importance[inputs] for reference in references])
            repulsion = Repulsion(
                CLOSENESS[method](torch.from_numpy(importances).to(self.device), self.top),
                PAPER_WEIGHT if method in ("paper", "printed") else self.settings.weight,
            )
        labels = torch.from_numpy(fold.data.labels).to(self.device)
        train, validation = (Rows(values[at], labels[at]) for at in (fold.train, fold.validation))
        return Trainer(train, validation, len(fold.data.classes), training, seed, repulsion)

    def _collapsed(self, trainer: Trainer, allowed: Positions) -> bool:
        """Whether it learnt under half of what there is to learn. It reads training rows only.

        A model that guesses because no signal is left has not collapsed: that is a finding.
        """
        chance = 1 / len(self.fold.data.classes)
        predicted = _predict(trainer.model, trainer.train.values)
        learnt = recalls(self.fold.data.labels[self.fold.train], predicted).mean() - chance
        return bool(learnt < (1 - chance) / 2 and learnt < learnable(self.fold, allowed) / 2)

    def _measure(
        self,
        method: Method,
        step: int,
        references: list[str],
        attempt: int,
        trainer: Trainer,
        values: torch.Tensor,
        inputs: Positions,
        old: Positions,
    ) -> Fit:
        fold, model = self.fold, trainer.model
        centres = trainer.recluster()
        outputs = model(values)
        importance = np.zeros(len(fold.data.features), np.float32)
        importance[inputs] = outputs.importance.cpu().numpy()
        top = np.argsort(-importance, kind="stable")[: self.top]
        old = np.sort(top) if method == "control" else old
        predicted = outputs.logits.argmax(1).cpu().numpy()
        right = predicted == fold.data.labels
        clusters = nearest(outputs.hidden, centres)
        losses = trainer.losses(
            model(trainer.train.values), trainer.train.labels, centres[clusters[fold.train]]
        )
        summary = FoldFit(
            top=top.tolist(),
            old_count=len(old),
            train_accuracy=right[fold.train].mean(),
            validation_accuracy=right[fold.validation].mean(),
            test_accuracy=right[fold.test].mean(),
            primary_loss=float(losses.primary),
            sparsity_loss=float(losses.sparsity),
            cluster_loss=float(losses.cluster),
            push_weights=trainer.push.peaks.tolist(),
            attempts=attempt + 1,
        )
        shuffled = _predict_shuffled(model, values[fold.test], np.isin(inputs, old), trainer.seed)
        hidden = outputs.hidden.cpu().double()
        hidden -= hidden.mean(0)
        axes = torch.linalg.eigh(hidden.T @ hidden).eigenvectors[:, [-1, -2 % hidden.shape[1]]]
        return Fit(
            method=method,
            step=step,
            references=references,
            importance=importance,
            old=old,
            summary=summary,
            predicted=predicted[fold.test],
            right_when_shuffled=(shuffled == fold.data.labels[fold.test]).mean(0),
            patient_map=(hidden @ axes).float().numpy(),
            clusters=clusters.cpu().numpy(),
        )


@contextmanager
def one_thread() -> Iterator[None]:
    """Sums split over threads round differently, and results must not depend on --jobs."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with threadpool_limits(1):
            yield
    finally:
        torch.set_num_threads(threads)


def _predict(model: DeepType, values: torch.Tensor) -> Positions:
    predicted: Positions = model(values).logits.argmax(1).cpu().numpy()
    return predicted


def _predict_shuffled(
    model: DeepType, values: torch.Tensor, old: NDArray[np.bool_], seed: int
) -> Positions:
    """Predictions by (shuffle, row), with the `old` columns moved together between rows."""
    random, moved = np.random.default_rng(seed), torch.from_numpy(old).to(values.device)
    tables = (values[random.permutation(len(values))].where(moved, values) for _ in range(SHUFFLES))
    return np.stack([_predict(model, table) for table in tables])
