"""What a browser's worker calls: JSON in, plain values out. See site/src/python/protocol.ts."""

import dataclasses
import importlib
import json
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from pywasm.data import Dataset, Sample, boundary_data
from pywasm.far import Push
from pywasm.limits import MAX_EPOCHS, check_whole
from pywasm.network import Network
from pywasm.planted import planted_data
from pywasm.recipe import Adam
from pywasm.scores import loss
from pywasm.shapes import shape_data
from pywasm.table import table_data
from pywasm.trainer import Trainer

DATA_KINDS: dict[str, Callable[..., Dataset]] = {
    "boundary": boundary_data,
    "shape": shape_data,
    "table": table_data,
    "planted": planted_data,
}


def describe(source: str) -> dict[str, Any]:
    """A data set, for drawing and for counting errors."""
    data = load(source)
    samples = {name: each for name, each in vars(data).items() if isinstance(each, Sample)}
    return {"centre": list(data.centre), "unit": list(data.unit)} | {
        name: {"points": sample.points.tobytes(), "labels": sample.labels.tobytes()}
        for name, sample in samples.items()
    }


def call(name: str, arguments: str) -> str:
    """Any of pywasm's functions, named as "module.function", with JSON in and out."""
    module, function = name.split(".")
    result = getattr(importlib.import_module(f"pywasm.{module}"), function)(**json.loads(arguments))
    return json.dumps(result, default=_as_plain)


class Job:
    """A trainer that stops every so often, since a worker cannot be interrupted."""

    def __init__(self, source: str, settings: str) -> None:
        job = json.loads(settings)
        check_whole("The number of epochs", job["epochs"], 1, MAX_EPOCHS)
        self.epochs, self.sample = job["epochs"], load(source).train
        adam = Adam(**job["adam"])
        push = _push(**job["far"]) if job.get("far") else None
        self.trainer = Trainer(
            self.sample, job["widths"], job["seeds"], adam, job["orderSeeds"], push
        )

    def advance(self, seconds: float) -> dict[str, Any]:
        """Train for about that long. Returns the weights by width and then by seed."""
        deadline = time.perf_counter() + seconds
        while self.trainer.epoch < self.epochs and time.perf_counter() < deadline:
            self.trainer.advance(1)
        weights = [network.weights.tobytes() for row in self.trainer.networks() for network in row]
        return {"epoch": self.trainer.epoch, "weights": weights}

    def trace(self, epoch: int) -> dict[str, Any]:
        """Train up to `epoch`. Returns the first network's weights and training loss."""
        self.trainer.advance(epoch - self.trainer.epoch)
        network = self.trainer.networks()[0][0]
        return {"weights": network.weights.tobytes(), "loss": loss(network, self.sample)}


@lru_cache(maxsize=1)
def load(source: str) -> Dataset:
    """The data that a JSON object describes: a `kind`, and that function's arguments."""
    arguments = json.loads(source)
    return DATA_KINDS[arguments.pop("kind")](**arguments)


def _push(push: float, ordinary: list[list[float]], earlier: list[list[float]]) -> Push:
    def networks(weights: list[list[float]]) -> list[Network]:
        return [Network(np.array(each, np.float32)) for each in weights]

    return Push(networks(ordinary), networks(earlier), push)


def _as_plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else dataclasses.asdict(value)
