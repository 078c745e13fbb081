"""The seed lab's maths. Imports only NumPy, and runs in Pyodide and CPython alike."""

from pywasm.data import Dataset, Sample, boundary_data
from pywasm.far import Push, disagreement
from pywasm.fits import Fit, fit
from pywasm.network import Network
from pywasm.recipe import Adam
from pywasm.scores import Scores, score
from pywasm.trainer import Trainer

__all__ = [
    "Adam",
    "Dataset",
    "Fit",
    "Network",
    "Push",
    "Sample",
    "Scores",
    "Trainer",
    "boundary_data",
    "disagreement",
    "fit",
    "score",
]
