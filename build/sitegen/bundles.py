"""TypeScript and CSS, bundled by esbuild under content-hashed names."""

import json
from pathlib import Path
from typing import Any

from sitegen import npm
from sitegen.project import run

FOLDER = "assets/app"

_SCRIPT = """
const options = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
require("esbuild").build(options).then(
  (result) => console.log(JSON.stringify(result.metafile.outputs)),
  () => process.exit(1),
);
"""


def esbuild(root: Path, **options: Any) -> dict[str, Any]:
    """Bundle for the browser. Returns esbuild's account of each file written."""
    modules = npm.install(root)
    options = {
        "absWorkingDir": str(root),
        "nodePaths": [str(modules)],
        "bundle": True,
        "minify": True,
        "metafile": True,
        "target": "es2022",
        "jsx": "automatic",
        "jsxImportSource": "preact",
        "logLevel": "error",
        **options,
    }
    command = npm.program("node"), "--input-type=commonjs", "-e", _SCRIPT
    printed = run("bundle the scripts", *command, cwd=modules.parent, given=json.dumps(options))
    return dict(json.loads(printed))


def bundle_site(root: Path, docs: Path) -> dict[str, list[str]]:
    """Bundle each site/src/NAME/main.* into `docs`. Returns each name's files, script first."""
    entries = {path.parent.name: str(path) for path in root.glob("site/src/*/main.*")}
    outputs = esbuild(
        root,
        entryPoints=entries,
        outdir=str(docs / FOLDER),
        format="esm",
        splitting=True,
        entryNames="[name]-[hash]",
        loader={".woff2": "file", ".woff": "empty", ".ttf": "empty"},
    )

    def files(path: str) -> list[str]:
        # Naming the shared chunks in the page saves the browser a round trip to find them.
        imports = outputs[path]["imports"]
        chunks = [each["path"] for each in imports if each["kind"] == "import-statement"]
        own = filter(None, [path, *chunks, outputs[path].get("cssBundle")])
        return [f"{FOLDER}/{Path(file).name}" for file in own]

    return {
        Path(output["entryPoint"]).parent.name: files(path)
        for path, output in outputs.items()
        if Path(output.get("entryPoint", "")).stem == "main"
    }
