"""The seed lab's maths. Imports only NumPy, and runs in Pyodide and CPython alike."""

from pywasm.data import Dataset, Sample, boundary_data
from pywasm.network import Network
from pywasm.recipe import Adam
from pywasm.scores import Scores, score
from pywasm.trainer import Fit, Model, Trainer, fit

__all__ = [
    "Adam",
    "Dataset",
    "Fit",
    "Model",
    "Network",
    "Sample",
    "Scores",
    "Trainer",
    "boundary_data",
    "fit",
    "score",
]
