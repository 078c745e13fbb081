"""Generated files under content-hashed names, so that a browser may keep them for good."""

import base64
import json
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import numpy as np
from numpy.typing import ArrayLike

from pywasm import Sample
from sitegen.project import digest


@dataclass(frozen=True)
class Assets:
    docs: Path

    def add(self, name: str, content: bytes) -> str:
        """Write a file, and return its address from the site's root."""
        wanted = PurePosixPath("assets", name)
        hashed = wanted.with_stem(f"{wanted.stem}-{digest(content)}")
        (self.docs / hashed).parent.mkdir(parents=True, exist_ok=True)
        (self.docs / hashed).write_bytes(content)
        return str(hashed)

    def add_json(self, name: str, value: object) -> str:
        text = json.dumps(value, separators=(",", ":"), allow_nan=False)
        return self.add(f"data/{name}.json", text.encode())


def pack_floats(values: ArrayLike) -> str:
    """float32 as base64: exact, and half the size of decimals. See site/src/network/packed.ts."""
    return base64.b64encode(np.asarray(values, "<f4").tobytes()).decode()


def pack_sample(sample: Sample) -> dict[str, str]:
    labels = base64.b64encode(sample.labels.tobytes()).decode()
    return {"points": pack_floats(sample.points), "labels": labels}
