"""pywasm.editor: what a student is told about their code, and the exercises' checks."""

import json
from dataclasses import asdict

import numpy as np
import pytest

from pywasm.editor import worker
from sitegen.code import library, measure
from sitegen.code.config import TARGET

PLAIN, EXERCISES = library.original(), library.exercises()
SHORT = asdict(measure.PROBLEM) | {"epochs": 3}


def ask(call, printed=None, **arguments):
    request = json.dumps({"call": call, "problem": SHORT, **arguments})
    return json.loads(worker.answer(request, ([] if printed is None else printed).append))


def returning(expression):
    return f"import numpy as np\ndef train(x, y, seed):\n    return lambda p: {expression}\n"


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("x = 1\ndef train(:\n", 2, "SyntaxError"),
        ("if True:\nx = 1\n", 2, "IndentationError"),
        ("x = '\0'", None, "null bytes"),
        (PLAIN.replace("W1.T", "W1"), 12, "shapes do not fit"),
        (PLAIN.replace("hidden @ W2 +", "hiden @ W2 +"), 13, "'hiden' is not defined"),
        (PLAIN.replace("* (hidden > 0)", "if hidden > 0 else 0"), 22, "np.where"),
        ("import no_such_package", 1, "NumPy and most of"),
        ("import sys\nsys.exit(3)", 2, "SystemExit"),
        ("input()", 1, "nowhere to type"),
        ("def f():\n    f()\nf()", 2, "RecursionError"),
        ("raise ValueError('x' * 10**6)", 1, "xxx"),
        ("", None, "no such function"),
        ("def train(x, y): pass", None, "Give your function those parameters"),
        ("def train(x, y, seed): pass", None, "returned nothing (None)"),
        (returning("p"), None, "returned shape (5000, 2)"),
        (returning("p[:, :1] > 0"), None, ".ravel()"),
        (returning("0.5"), None, "returned shape ()"),
        (returning("(p, p[:, 0])"), None, "type tuple"),
        (returning("['orange'] * len(p)"), None, "array of numbers"),
        (returning("np.sqrt(p[:, 0]) / 9"), None, "NaN (not a number) at 2,"),
        (returning("p[:, 0]"), None, "It must give chances"),
    ],
)
def test_a_fault_is_explained_briefly_at_its_line(code, line, words):
    fault = ask("yours", code=code, seed=1)["fault"]
    text = "\n".join(fault[part] for part in ("traceback", "message", "advice"))
    assert words in text
    assert fault["line"] == line
    assert len(text) < 1000
    assert "pywasm" not in text


def test_any_function_that_returns_a_predictor_is_scored():
    rule = "list(p[:, 1] < np.interp(p[:, 0], [-10, -4, 3, 10], [-7, 6, -6, 7]))"
    assert ask("yours", code=returning(rule), seed=1)["result"]["f1"] == 1
    assert ask("yours", code=returning("0 * p[:, 0]"), seed=1)["result"]["f1"] == 0


def test_printing_is_capped():
    ask("yours", printed := [], code="for i in range(10**5): print(i)", seed=1)
    assert "".join(printed).startswith("0\n1\n2\n")
    assert len("".join(printed)) == worker.MOST_PRINTED + len(worker.CUT_SHORT)


def test_one_run_does_not_spoil_the_next():
    before = ask("yours", code=PLAIN, seed=1)
    vandal = "import numpy as np\ndef train(x, y, seed):\n    x *= 0\n    np.maximum = np.add"
    ask("yours", code=vandal, seed=1)
    assert ask("yours", code=PLAIN, seed=1) == before


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("seed", "default_rng(seed)", "default_rng(0)", "very same fit"),
        ("seed", "default_rng(seed)", "default_rng()", "not seeded"),
        ("seed", "RandomState(0)", "RandomState()", "different networks"),
        ("relu", "(hidden > 0)", "(hidden >= 0)", "result for W1"),
        ("relu", "(hidden > 0)", "(d_hidden > 0)", "result for W1"),
        ("relu", "(hidden > 0)", "hidden", "result for W1"),
        ("relu", "(hidden > 0)", "np.nan", "NaN"),
        ("momentum", "velocity + gradient", "velocity + (1 - beta) * gradient", "the weight"),
        ("momentum", "beta * velocity", "0.9 * velocity", "the weight"),
        ("momentum", "velocity, velocity", "velocity", "2 results"),
        ("choose", "= validation", "= training", "knows the training points"),
        ("choose", "= validation", "= test[0], test[1]", "read the test points"),
        ("choose", "int(np.argmax(scores))", "0", "most points wrong"),
        ("choose", "np.argmax", "np.argmin", "You kept"),
        ("choose", "int(np.argmax(scores))", "max(scores)", "a position"),
        ("reliable", "    weights = [", "    neurons = 8\n    weights = [", "3 neurons"),
        ("reliable", "forward(weights, points)[1]", "points[:, 1] < 0", "exactly once"),
    ],
)
def test_a_near_miss_fails_its_check(name, old, new, words):
    answer = EXERCISES[name].answer
    assert "result" in ask("check", code=answer, exercise=name)
    assert answer.count(old) == 1
    assert words in ask("check", code=answer.replace(old, new), exercise=name)["fault"]["message"]


def test_the_stored_runs_are_of_todays_examples():
    stored = measure.measured()
    for name, example in library.examples().items():
        fit = worker.yours(measure.PROBLEM, example.code, seed=2)
        assert fit["f1"] == pytest.approx(stored[name][1], abs=0.002), name
    good = {
        name: np.mean(np.array(f1[: measure.SEEDS]) >= measure.GOOD) for name, f1 in stored.items()
    }
    assert good["original"] < TARGET <= good["tanh"]  # so the last exercise has work, and an answer


@pytest.mark.parametrize("name", ["tanh", "leaky-relu", "two-layers"])
def test_an_examples_backward_is_the_gradient_of_its_forward(name):
    exec(library.examples()[name].code, names := {})
    random = np.random.default_rng(0)
    middle = [(3, 3), 3] if name == "two-layers" else []
    weights = [random.normal(size=shape) for shape in [(3, 2), 3, *middle, 3, ()]]
    along = [random.normal(size=weight.shape) for weight in weights]
    x, y = random.normal(size=(30, 2)), random.integers(2, size=30)

    def loss(step):
        chance = names["forward"]([w + step * d for w, d in zip(weights, along, strict=True)], x)[
            -1
        ]
        return -np.mean(np.log(np.where(y, chance, 1 - chance)))

    slope = sum(np.sum(g * d) for g, d in zip(names["backward"](weights, x, y), along, strict=True))
    assert slope == pytest.approx((loss(1e-6) - loss(-1e-6)) / 2e-6, abs=1e-6)
