"""The code page: its files, and what the stored runs of its examples show."""

from dataclasses import dataclass
from typing import Any

from pywasm.compare import Comparison, compare
from sitegen.code import library, measure
from sitegen.code.config import SETTINGS, config, example_docs, exercise_doc
from sitegen.pages import Inputs


@dataclass(frozen=True)
class Finding:
    """An example against the original."""

    name: str
    title: str
    few: Comparison  # from the seeds that Run uses
    many: Comparison


def context(inputs: Inputs) -> dict[str, Any]:
    scores = measure.measured()

    def against_original(name: str, seeds: int) -> Comparison:
        a, b = (dict(enumerate(scores[each][:seeds], 1)) for each in (name, "original"))
        return compare(a, b, good=measure.GOOD)

    findings = [
        Finding(
            name,
            example.title,
            against_original(name, measure.SEEDS),
            against_original(name, measure.MANY_SEEDS),
        )
        for name, example in library.examples().items()
    ]
    exercises = [exercise_doc(name, inputs, SETTINGS, measure.GOOD) for name in library.exercises()]
    return {
        "findings": sorted(findings, key=lambda finding: -finding.many.chance.estimate),
        "measure": measure,
        "lines": len(library.original().splitlines()),
        "data": {
            "config": config(inputs, SETTINGS, measure.GOOD),
            "docs": [*example_docs().values(), *exercises],
        },
    }
