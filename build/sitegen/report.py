"""Bundle the report's figures for `precompute`, which has no npm: `python -m sitegen.report`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from precompute.formats.report import BUNDLE, PLACEHOLDER
from sitegen.bundles import esbuild
from sitegen.project import find_root

PAGE = """<!doctype html>
<!-- Built by `python -m sitegen.report` from site/src/far-models/report. Do not edit.
It includes Preact, Preact Signals and Papa Parse (MIT licence) and parts of D3 (ISC licence). -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<title>Far models</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<noscript>This report draws itself with JavaScript. Save it, and open it in a browser.</noscript>
<script type="application/json" id="study">{study}</script>
<script>{script}</script>
</body>
</html>
"""


def bundle_report(root: Path) -> str:
    with TemporaryDirectory() as folder:
        entry = "site/src/far-models/report/entry.tsx"
        esbuild(root, entryPoints=[entry], outdir=folder, format="iife", lineLimit=500)
        script, style = (Path(folder, f"entry.{kind}").read_text("utf-8") for kind in ("js", "css"))
    return PAGE.format(style=style, script=script, study=PLACEHOLDER)


if __name__ == "__main__":
    BUNDLE.write_bytes(bundle_report(find_root()).encode())
    print(f"Wrote {BUNDLE}.")
