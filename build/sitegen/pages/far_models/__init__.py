"""The far-models chapter. Its prose, in site/templates/far-models/, branches on these findings."""

from typing import Any

from precompute.formats.far import read_metabric
from precompute.formats.report import report_html
from sitegen.pages import Inputs
from sitegen.pages.far_models import paper
from sitegen.pages.far_models.findings import Findings
from sitegen.pages.far_models.planted import planted_tables
from sitegen.pages.far_models.soft_ranks import soft_ranks


def context(inputs: Inputs) -> dict[str, Any]:
    results = read_metabric(inputs.course.metabric, inputs.results)
    study, planted = results.subtype, planted_tables()
    return {
        "study": study,
        "found": Findings(study),
        "er": Findings(results.er),
        "er_report": inputs.assets.add("er-status.html", report_html(results.er)),
        "paper": paper,
        "planted": planted,
        "data": {
            "study": inputs.assets.add("data/metabric.json", study.model_dump_json().encode()),
            "softRanks": soft_ranks(),
            "planted": planted | {"python": inputs.python},
        },
    }
