"""What the code page's workers call: JSON in and out. See site/src/code/sandbox/protocol.ts."""

import base64
import builtins
import io
import json
import math
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pywasm import plain
from pywasm.boundary import EDGE
from pywasm.compare import compare_lists
from pywasm.data import Dataset
from pywasm.editor.checks import CHECKS, Attempt
from pywasm.editor.student import Mistake, Program, chances, explain
from pywasm.scores import score, score_answers
from pywasm.shapes import SHAPES
from pywasm.trainer import Trainer
from pywasm.worker import load

MOST_PRINTED = 4_000  # characters from one fit
CUT_SHORT = "\n… and more, which is not shown.\n"
# The points at which a picture is drawn, as in site/src/figures/square.ts.
STEPS = np.linspace(-EDGE, EDGE, 100, dtype=np.float32)
GRID = np.stack(np.meshgrid(STEPS, STEPS), axis=-1).reshape(-1, 2)


@dataclass(frozen=True)
class Problem:
    source: dict[str, Any]  # as pywasm.worker.load takes it
    neurons: int
    epochs: int

    @property
    def data(self) -> Dataset:
        try:
            return load(json.dumps(self.source))
        except ValueError as error:
            raise Mistake(str(error)) from None


def answer(request: str, show: Callable[[str], None]) -> str:
    """The result of one call, or the fault that ended it. `show` gets what it prints."""
    arguments = json.loads(request)
    function = CALLS[arguments.pop("call")]
    if "problem" in arguments:
        arguments["problem"] = Problem(**arguments["problem"])
    try:
        with _leaving_no_trace(show):
            reply = {"result": function(**arguments)}
    except BaseException as error:  # exit() too
        reply = {"fault": asdict(explain(error))}
    return json.dumps(reply)


def warm_up() -> None:
    """A browser compiles WebAssembly as it is used, which would double the first fit's time."""
    problem = Problem({"kind": "shape", "shape": "circle", "rows": 1_000}, neurons=3, epochs=20)
    yours(problem, Path(plain.__file__).read_text("utf-8"), seed=0)
    original(problem, seeds=[0])


def backdrop(problem: Problem) -> dict[str, Any]:
    """What the pictures show besides a fit: the training points, and a shape's true boundary."""
    train, shape = problem.data.train, problem.source.get("shape")
    return {
        "points": _pack(train.points),
        "labels": base64.b64encode(train.labels.tobytes()).decode(),
        "truth": shape and _pack(SHAPES[shape](*GRID.T)),
    }


def original(problem: Problem, seeds: list[int]) -> list[dict[str, Any]]:
    """The unedited file's fits. The fast kernel gives them, so the wait is for the student's."""
    trainer = Trainer(problem.data.train, [problem.neurons], seeds)
    trainer.advance(problem.epochs)
    return [
        {"seed": seed, "f1": score(each, problem.data.test).f1, "field": _pack(each.logits(GRID))}
        for seed, each in zip(seeds, trainer.networks()[0], strict=True)
    ]


def yours(problem: Problem, code: str, seed: int) -> dict[str, Any]:
    data = problem.data
    predictor = Program(code).train(data.train, seed, problem.neurons, problem.epochs)
    f1 = score_answers(chances(predictor, data.test.points) > 0.5, data.test.labels).f1
    # Logits trace a smoother edge than chances do. A chance of exactly a half is purple.
    chance = chances(predictor, GRID).clip(1e-9, 1 - 1e-9)
    return {"seed": seed, "f1": f1, "field": _pack(np.log(chance / (1 - chance)) - 1e-9)}


def check(problem: Problem, code: str, exercise: str) -> str:
    return CHECKS[exercise](Attempt(Program(code), problem.data, problem.neurons, problem.epochs))


CALLS: dict[str, Callable[..., Any]] = {
    "backdrop": backdrop,
    "original": original,
    "yours": yours,
    "check": check,
    "compare": compare_lists,
}


class _Printed(io.TextIOBase):
    """Hands text on as it comes, so that an endless loop's output is seen, up to a cap."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self.show, self.left = show, MOST_PRINTED

    def write(self, text: str) -> int:
        if text and self.left >= 0:
            self.show(text[: self.left] + (CUT_SHORT if len(text) > self.left else ""))
            self.left -= len(text)
        return len(text)


@contextmanager
def _leaving_no_trace(show: Callable[[str], None]) -> Iterator[None]:
    """A slip such as `np.random.seed = 1` must not spoil the next run."""
    names = [vars(module) for module in (builtins, math, random, np, np.linalg, np.random, sys)]
    before = [dict(each) for each in names]
    sys.stdin = io.StringIO()
    sys.stdout = sys.stderr = _Printed(show)
    try:
        with np.printoptions(), np.errstate(all="ignore"):
            yield
    finally:
        for now, then in zip(names, before, strict=True):
            now.update(then)


def _pack(values: NDArray[Any]) -> str:
    return base64.b64encode(values.astype("<f4").tobytes()).decode()
