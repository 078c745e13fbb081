"""report.html: one study's JSON, inside the prebuilt bundle of the site's figures."""

from pathlib import Path

from precompute.formats.study import FarResult
from precompute.formats.study_v1 import from_version_1

BUNDLE = Path(__file__).with_suffix(".html")  # `python -m sitegen.report` writes it
PLACEHOLDER = "STUDY_GOES_HERE"


def report_html(result: FarResult) -> bytes:
    if not hasattr(result, "answer"):  # until the study itself gives version 2
        result = FarResult.model_validate(from_version_1(result.model_dump(mode="json"), ""))
    # With no "<" in it, no name in the study can end the script element that holds it.
    study = result.model_dump_json().replace("<", "\\u003c")
    return BUNDLE.read_text("utf-8").replace(PLACEHOLDER, study).encode()
