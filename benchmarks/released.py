"""The offline stage as it was released, to time today's beside."""

import io
import subprocess
import tarfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
RELEASED = "091ae75"


def unpack_released(folder: Path) -> Path:
    """Python that is started in this folder imports the released packages."""
    archive = subprocess.check_output(
        ["git", "archive", RELEASED, "precompute", "pywasm"], cwd=ROOT
    )
    with tarfile.open(fileobj=io.BytesIO(archive)) as code:
        code.extractall(folder, filter="data")
    return folder
