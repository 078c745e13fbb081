"""What a browser's worker calls: JSON in, plain values out. See site/src/python/protocol.ts."""

import json
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pywasm.data import Dataset, boundary_data
from pywasm.limits import MAX_EPOCHS, check_whole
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
    data = _load(source)
    samples = {"train": data.train, "validation": data.validation, "test": data.test}
    return {"centre": list(data.centre), "unit": list(data.unit)} | {
        name: {"points": sample.points.tobytes(), "labels": sample.labels.tobytes()}
        for name, sample in samples.items()
    }


class Job:
    """A trainer that stops every so often, since a worker cannot be interrupted."""

    def __init__(self, source: str, settings: str) -> None:
        job = json.loads(settings)
        check_whole("The number of epochs", job["epochs"], 1, MAX_EPOCHS)
        self.epochs, self.sample = job["epochs"], _load(source).train
        adam = Adam(**job["adam"])
        self.trainer = Trainer(self.sample, job["widths"], job["seeds"], adam, job["orderSeeds"])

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
def _load(source: str) -> Dataset:
    arguments = json.loads(source)
    return DATA_KINDS[arguments.pop("kind")](**arguments)
