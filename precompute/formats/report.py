"""report.html: one study's JSON, inside the prebuilt bundle of the site's figures."""

from pathlib import Path

from precompute.formats.study import FarResult

BUNDLE = Path(__file__).with_suffix(".html")  # `python -m sitegen.report` writes it
PLACEHOLDER = "STUDY_GOES_HERE"


def report_html(result: FarResult) -> bytes:
    # With no "<" in it, no name in the study can end the script element that holds it.
    study = result.model_dump_json().replace("<", "\\u003c")
    return BUNDLE.read_text("utf-8").replace(PLACEHOLDER, study).encode()
