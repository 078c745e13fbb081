"""The prose, written in Python, and the figures, in TypeScript, write each number alike."""

import json
import subprocess
from pathlib import Path

import pytest

from pywasm import numbers
from sitegen.bundles import esbuild

ROOT = Path(__file__).parents[2]
CASES = [
    ("percent", [0.045], "5%"),
    ("percent", [0.965], "97%"),
    ("percent", [0.004], "0.4%"),
    ("percent", [0.9996], "99.96%"),
    ("percent", [1], "100%"),
    ("percent", [0.7815, 1], "78.2%"),
    ("fixed", [1.005, 2], "1.01"),
    ("fixed", [-0.0001, 2], "0.00"),
    ("fixed", [-1234.5, 0], "−1,235"),
    ("points", [0.03], "3"),
    ("points", [0.1], "10"),
    ("points", [-0.025], "−2.5"),
    ("points", [0], "0"),
    ("signed", [0.0145], "+1.5"),
    ("signed", [-0.0004], "0.0"),
    ("counted", [1, "try", "tries"], "1 try"),
    ("counted", [2000, "fit"], "2,000 fits"),
    ("duration", [1.25], "1.3 s"),
    ("duration", [150], "3 min"),
]


@pytest.mark.parametrize(("name", "arguments", "text"), CASES)
def test_python(name, arguments, text):
    assert getattr(numbers, name)(*arguments) == text


def test_typescript(tmp_path):
    bundle = tmp_path / "numbers.cjs"
    esbuild(ROOT, entryPoints=["site/src/base/numbers.ts"], outfile=str(bundle), format="cjs")
    script = f"""const numbers = require({json.dumps(str(bundle))});
        const texts = {json.dumps(CASES)}.map(([name, given]) => numbers[name](...given));
        console.log(JSON.stringify(texts));"""
    printed = subprocess.check_output(["node", "-e", script], cwd=tmp_path)
    assert json.loads(printed) == [text for *_, text in CASES]
