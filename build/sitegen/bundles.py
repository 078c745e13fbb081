"""TypeScript and CSS, bundled by esbuild under content-hashed names."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sitegen import npm
from sitegen.project import run

FOLDER = "assets/app"

Bundles = dict[str, list[str]]  # the files that each entry needs, with its own script first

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


def bundle_site(root: Path, docs: Path, modules: Iterable[str]) -> Bundles:
    """Bundle into `docs` each site/src/NAME/main.*, as NAME, and each of `modules`, as its path."""
    source = root / "site/src"
    paths = {path.parent.name: path for path in sorted(source.glob("*/main.*"))}
    paths |= {module: source / module for module in sorted(modules)}
    entries = {name.split(".")[0].replace("/", "-"): str(path) for name, path in paths.items()}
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

    built = {(root / out.get("entryPoint", "")).resolve(): path for path, out in outputs.items()}
    return {name: files(built[path.resolve()]) for name, path in paths.items()}
