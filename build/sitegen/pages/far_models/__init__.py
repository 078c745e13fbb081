"""The far-models chapter. Its prose, in site/templates/far-models/, branches on these findings."""

from typing import Any

from sitegen.figures.far_toy import stored_toy
from sitegen.figures.planted import planted_tables
from sitegen.pages import Inputs
from sitegen.pages.far_models.findings import Findings


def context(inputs: Inputs) -> dict[str, Any]:
    study, short_lists = inputs.metabric.subtype, inputs.metabric.signatures
    return {
        "toy": stored_toy(),
        "study": study,
        "found": Findings(study),
        "short": short_lists and Findings(short_lists),
        "planted": planted_tables(),
    }
