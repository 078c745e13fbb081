"""Run a student's file, and say plainly what is wrong with what it returns."""

import inspect
import linecache
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pywasm.data import Sample
from pywasm.numbers import fixed, whole

FILE = "your_code.py"
MOST_FRAMES = 3
MOST_CHARACTERS = 600  # of an error's message
TRAIN = "train(x, y, seed, neurons, epochs)"

Array = NDArray[np.float64]
Predictor = Callable[[Array], Any]


class Mistake(Exception):
    """The code ran, but did not do what the page needs. The message is written for the student."""


@dataclass(frozen=True)
class Fault:
    message: str
    line: int | None = None  # in the student's file
    traceback: str = ""
    advice: str = ""


class Program:
    """A student's file, run afresh from its first line."""

    def __init__(self, code: str) -> None:
        linecache.cache[FILE] = len(code), None, code.splitlines(keepends=True), FILE
        # Dataclasses look their module up by its name.
        self.module = sys.modules["your_code"] = ModuleType("your_code")
        exec(compile(code, FILE, "exec", dont_inherit=True), vars(self.module))

    def function(self, call: str) -> Callable[..., Any]:
        """The function that `call`, such as "forward(weights, x)", would use."""
        found: Callable[..., Any] | None = getattr(self.module, call.split("(")[0], None)
        if not callable(found):
            raise Mistake(f"The page calls {call}, and your code has no such function.")
        return found

    def train(self, sample: Sample, seed: int, neurons: int, epochs: int) -> Predictor:
        """A model that has no neurons or no epochs may leave those parameters out."""
        train = self.function(TRAIN)
        signature = inspect.signature(train)
        settings = {"neurons": neurons, "epochs": epochs}
        settings = {name: settings[name] for name in settings if name in signature.parameters}
        try:
            call = signature.bind(*arrays(sample), seed, **settings)
        except TypeError:
            raise Mistake(
                f"The page calls {TRAIN}. Give your function those parameters, or leave out "
                "neurons or epochs."
            ) from None
        predictor: Predictor = train(*call.args, **call.kwargs)
        if not callable(predictor):
            raise Mistake(
                f"train returned {kind(predictor)}. It must return a predictor: a function that "
                "takes points and gives each one's chance of orange."
            )
        return predictor


def arrays(sample: Sample) -> tuple[Array, Array]:
    """Copies of x and y, so that nothing the student does to them reaches the next fit."""
    return sample.points.astype(np.float64), sample.labels.astype(np.float64)


def chances(predictor: Predictor, points: NDArray[Any]) -> Array:
    """The predictor's chance of orange at each point, or a Mistake that says what came instead."""
    given = predictor(points.astype(np.float64))
    result = numbers_in(given, "The predictor")
    if result.shape != (len(points),):
        flatten = " Use .ravel() to flatten a column." if result.shape == (len(points), 1) else ""
        raise Mistake(
            f"The predictor was given points of shape {points.shape} and returned shape "
            f"{result.shape}. It must return one number a point: shape ({len(points)},).{flatten}"
        )
    if missing := int(np.isnan(result).sum()):
        raise Mistake(
            f"The predictor gave NaN (not a number) at {whole(missing)} of {whole(len(points))} "
            "points. NaN comes from 0 / 0, from the root or logarithm of a negative number, or "
            "from weights that grew without limit. Try a lower rate, or print the weights."
        )
    if (least := result.min()) < -1e-6 or result.max() > 1 + 1e-6:
        raise Mistake(
            f"The predictor gave numbers from {fixed(least, 2)} to {fixed(result.max(), 2)}. "
            "It must give chances, from 0 to 1, or True and False. A sigmoid turns a logit into "
            "a chance."
        )
    return result


def numbers_in(given: object, source: str) -> Array:
    """`given` as an array, if it holds nothing but real numbers."""
    try:
        result = np.asarray(given)
    except ValueError:  # its parts have different shapes
        result = np.asarray(None)
    if result.dtype.kind not in "biuf":
        raise Mistake(f"{source} returned {kind(given)}, where an array of numbers was expected.")
    return result.astype(np.float64)


def kind(value: object) -> str:
    return "nothing (None)" if value is None else f"a value of type {type(value).__name__}"


def explain(error: BaseException) -> Fault:
    """An error with the last few calls in the student's own file, and no others."""
    if isinstance(error, Mistake):
        return Fault(str(error))
    if isinstance(error, SyntaxError) and error.filename == FILE:
        where = f"line {error.lineno}: {(error.text or '').strip()}" if error.lineno else ""
        return Fault(f"{type(error).__name__}: {error.msg}", error.lineno, where)
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILE]
    calls = [f"line {frame.lineno}, in {frame.name}: {frame.line}" for frame in own[-MOST_FRAMES:]]
    message = "".join(traceback.format_exception_only(error)).strip()[:MOST_CHARACTERS]
    return Fault(message, own[-1].lineno if own else None, "\n".join(calls), _advice(error))


def _advice(error: BaseException) -> str:
    if isinstance(error, ValueError) and any(w in str(error) for w in ("shape", "dimension")):
        return (
            "The arrays’ shapes do not fit. For a @ b, a’s last size must equal b’s first. For + "
            "and *, the sizes must match from the right, or be 1. Print each one’s .shape to see."
        )
    if isinstance(error, ValueError) and "truth value" in str(error):
        return "An if takes one True or False. To choose for each element, use np.where."
    if isinstance(error, ModuleNotFoundError):
        return "This page has NumPy and most of Python’s standard library, and nothing else."
    if isinstance(error, MemoryError) or "array is too big" in str(error):
        return "An array is too large for the browser. Work on fewer rows at a time."
    if isinstance(error, EOFError):
        return "There is nowhere to type here, so input() cannot work."
    return ""
