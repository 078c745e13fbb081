"""The exercises' checks. Each runs the student's code, and raises a Mistake or says what it saw."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np

from pywasm import plain
from pywasm.data import Dataset
from pywasm.editor.student import Array, Mistake, Predictor, Program, arrays, chances, numbers_in
from pywasm.network import Network
from pywasm.numbers import counted, three_places
from pywasm.scores import score
from pywasm.trainer import Trainer

CANDIDATES = 10  # fits for the student to choose among


@dataclass(frozen=True)
class Attempt:
    program: Program
    data: Dataset
    neurons: int
    epochs: int

    def predictions(self, seed: int, epochs: int) -> Array:
        predictor = self.program.train(self.data.train, seed, self.neurons, epochs)
        return chances(predictor, self.data.validation.points[:200])


def seed(attempt: Attempt) -> str:
    starts = [attempt.predictions(seed, epochs=0) for seed in (1, 2, 3)]
    if not np.allclose(starts, starts[0]):
        raise Mistake("Before any training, seeds 1, 2 and 3 still give different networks.")
    first, again, other = (attempt.predictions(seed, epochs=2) for seed in (1, 1, 2))
    if not np.array_equal(first, again):
        raise Mistake("Seed 1 gave two different fits, so something random is not seeded.")
    if np.array_equal(first, other):
        raise Mistake("Seeds 1 and 2 now give the very same fit. The order should still differ.")
    return "Every seed starts from the same network, and only the order of the rows differs."


def relu(attempt: Attempt) -> str:
    backward, random = attempt.program.function("backward(weights, x, y)"), np.random.default_rng(0)
    for neurons in 5, 3, 1:
        weights = [random.normal(size=shape) for shape in [(neurons, 2), neurons, neurons, ()]]
        x, y = random.normal(size=(20, 2)), random.integers(2, size=20).astype(np.float64)
        expected = plain.backward(weights, x, y)
        _compare(backward(weights, x, y), expected, "backward", ["W1", "b1", "W2", "b2"])
    return "On three random networks, your gradient is the true slope of the loss."


def momentum(attempt: Attempt) -> str:
    step = attempt.program.function("momentum_step(weight, velocity, gradient, rate, beta)")
    random = np.random.default_rng(0)
    for rate, beta in (0.1, 0.9), (0.03, 0.5):
        weight, velocity, gradient = random.normal(size=(3, 4, 2))
        faster = beta * velocity + gradient
        expected = [weight - rate * faster, faster]
        given = step(weight, velocity, gradient, rate, beta)
        _compare(given, expected, "momentum_step", ["the weight", "the velocity"])
    return "Your step keeps part of the old velocity, adds the gradient, and moves against it."


def choose(attempt: Attempt) -> str:
    function = attempt.program.function("choose(predictors, training, validation, test)")
    data = attempt.data

    def choice(predictors: list[Predictor]) -> int:
        place = function(list(predictors), arrays(data.train), arrays(data.validation), _Sealed())
        if not isinstance(place, int | np.integer) or not 0 <= place < len(predictors):
            raise Mistake(f"choose must return a position in the list: 0 to {len(predictors) - 1}.")
        return int(place)

    trainer = Trainer(data.train, [attempt.neurons], range(1, CANDIDATES + 1))
    trainer.advance(attempt.epochs)
    networks = trainer.networks()[0]

    # First, choices that are clear by any score: a real fit, its opposite, and a memoriser.
    real = _predictor(max(networks, key=lambda network: score(network, data.validation).accuracy))
    known = dict(zip(map(tuple, data.train.points.tolist()), data.train.labels, strict=True))

    def opposite(points: Array) -> Any:
        return 1 - real(points)

    def memoriser(points: Array) -> Any:
        pairs = zip(points.tolist(), opposite(points), strict=True)
        return np.array([known.get(tuple(point), guess) for point, guess in pairs], np.float64)

    for trial in [opposite, memoriser, real], [real, opposite, memoriser], [opposite, real]:
        kept = trial[choice(trial)]
        if kept is memoriser:
            raise Mistake("You kept a fit that knows the training points and fails on all others.")
        if kept is opposite:
            raise Mistake("You kept a fit that gets most points wrong, and a good one was there.")

    place = choice([_predictor(network) for network in networks])
    validation, test = (score(networks[place], each).f1 for each in (data.validation, data.test))
    return (
        f"Of {CANDIDATES} real fits you kept seed {place + 1}, whose validation F1 is "
        f"{three_places(validation)}. Its test F1, {three_places(test)}, played no part in the "
        f"choice, so that is the score to report, with the {CANDIDATES} tries."
    )


def reliable(attempt: Attempt) -> str:
    """This checks the network's size. The run that follows shows how reliable it is."""
    program, points = attempt.program, attempt.data.validation.points[:200]
    forward, calls = program.function("forward(weights, x)"), []

    def watched(*arguments: Any, **named: Any) -> Any:
        calls.append((arguments, forward(*arguments, **named)))
        return calls[-1][1]

    predictor = program.train(attempt.data.train, 1, attempt.neurons, attempt.epochs)
    vars(program.module)["forward"] = watched
    predicted = chances(predictor, points)
    size = counted(attempt.neurons, "neuron")
    if len(calls) != 1 or not isinstance(calls[0][1], tuple):
        raise Mistake("The predictor must be one network, so it must call forward exactly once.")
    (weights, *_), (*layers, chance) = calls[0]
    if [np.shape(layer) for layer in layers] != [(len(points), attempt.neurons)] or (
        sum(map(np.size, weights)) > 4 * attempt.neurons + 1
    ):
        raise Mistake(f"The network must keep its two inputs and one hidden layer of {size}.")
    if not np.array_equal(np.ravel(chance) > 0.5, predicted > 0.5):
        raise Mistake("The predictor must give the network’s own answer.")
    return f"It is still one network of {size}."


CHECKS: dict[str, Callable[[Attempt], str]] = {
    check.__name__: check for check in (seed, relu, momentum, choose, reliable)
}


class _Sealed:
    """Stands in for the test points."""

    def __getitem__(self, _: object) -> NoReturn:
        raise Mistake("Your code read the test points. They must play no part in the choice.")

    def __iter__(self) -> Iterator[Array]:
        return self[0]

    def __len__(self) -> int:
        return 2


def _predictor(network: Network) -> Predictor:
    return lambda points: 1 / (1 + np.exp(-network.logits(np.asarray(points, np.float32))))


def _compare(given: object, expected: list[Array], function: str, names: list[str]) -> None:
    if not isinstance(given, list | tuple) or len(given) != len(names):
        raise Mistake(f"{function} must return {len(names)} results: for {', '.join(names)}.")
    for name, result, right in zip(names, given, expected, strict=True):
        result = numbers_in(result, function)
        if result.shape != np.shape(right):
            raise Mistake(f"Its result for {name} has shape {result.shape}, not {np.shape(right)}.")
        if not np.allclose(result, right):
            worst = np.argmax(np.abs(result - right))
            raise Mistake(
                f"On random numbers, {function} gave {three_places(result.flat[worst])} in its "
                f"result for {name}, where {three_places(np.ravel(right)[worst])} is right."
            )
