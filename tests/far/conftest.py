import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from precompute.cli import app
from precompute.far.learners.threads import one_thread
from pywasm.planted import plant


@pytest.fixture(autouse=True, scope="module")
def _one_thread():
    """Tiny tensors on several threads spend their time waiting for each other."""
    with one_thread():
        yield


@pytest.fixture(scope="session")
def quick():
    """Settings for a study of a second or two."""
    training = {"hidden": (16, 8), "supervised_steps": 120, "clustered_steps": 50}
    training["learning_rate"] = 0.03
    sizes = {"controls": 2, "far": 1, "folds": 2, "repeats": 1, "random_sets": 3}
    return sizes | {"training": training}


@pytest.fixture
def table():
    """60 samples of 30 genes, of which 12 stand in for the class."""
    sample = plant([0.1], 12, 18).sample(60, seed=0)
    frame = pd.DataFrame(sample.points.astype(float).round(4)).add_prefix("G")
    frame.insert(0, "sample_id", [f"S{row:02}" for row in range(60)])
    return frame.assign(subtype=np.where(sample.labels, "LumA", "Basal"))


@pytest.fixture(scope="session")
def precompute():
    """precompute(*arguments) runs the command in this process. An unhandled error is raised."""
    return lambda *given: CliRunner().invoke(app, list(map(str, given)), catch_exceptions=False)
