import json
import re
import subprocess
from pathlib import Path

import pytest

from sitegen.bundles import esbuild

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", ["readers", "state", "tables"])
def test_the_readers_properties(public, tmp_path, name):
    page = (public / "lab/index.html").read_text()
    [data] = re.findall(r'id="page-data">(.*?)</script>', page)
    element = json.dumps({"textContent": data})
    stand_in = f"globalThis.document = {{ getElementById: () => ({element}) }};"
    script = tmp_path / "readers.mjs"
    esbuild(
        HERE.parents[1],
        entryPoints=[str(HERE / f"{name}.test.ts")],
        outfile=str(script),
        format="esm",
        external=["node:*"],
        banner={"js": stand_in},
        minify=False,
    )
    done = subprocess.run(["node", "--test", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
