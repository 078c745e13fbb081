"""The far-models chapter's second page. Its prose is in site/templates/far-models/details/."""

from typing import Any

from precompute.formats.report import report_html
from sitegen.pages import Inputs, far_models
from sitegen.pages.far_models import paper
from sitegen.pages.far_models.findings import Findings


def context(inputs: Inputs) -> dict[str, Any]:
    er = inputs.metabric.er
    return far_models.context(inputs) | {
        "er": Findings(er),
        "er_report": inputs.assets.add("er-status.html", report_html(er)),
        "paper": paper,
    }
