"""A planted experiment. Its tables are made up, so the truth about each is known."""

from typing import Any

import numpy as np

from pywasm.planted import NOISE, plant
from sitegen.figures import Props, figure
from sitegen.pages import Inputs

FEATURES = 24  # each is named by a letter
NOISE_VARIANCE = 0.02
STAND_INS = 12, 3, 6  # in each table


@figure("far-models/live/PlantedExperiment.tsx", wide=True, card=False)
def planted_experiment(inputs: Inputs) -> Props:
    """Readers train a network, ban its top features and train again, then reveal the truth."""
    return planted_tables() | {"python": inputs.python}


def planted_tables() -> dict[str, Any]:
    """See site/src/far-models/live/experiment.ts."""
    tables = [_table(number, size) for number, size in enumerate(STAND_INS, 1)]
    return {"neurons": 4, "epochs": 20, "top": 3, "tables": tables}


def _table(number: int, size: int) -> dict[str, Any]:
    recipe: dict[str, Any] = {
        "variances": [NOISE_VARIANCE],
        "size": size,
        "noise_features": FEATURES - size,
        "seed": number,
    }
    truth = plant(**recipe)
    informative = truth.group != NOISE
    stand_ins = np.flatnonzero(informative).tolist()
    return {
        "name": f"Table {number}",
        "source": {"kind": "planted", "rows": 2_000, **recipe},
        "informative": informative.tolist(),
        # The stand-ins are equally noisy, so only their number matters.
        "ceilings": [truth.best_accuracy(stand_ins[:banned]) for banned in range(size + 1)],
    }
