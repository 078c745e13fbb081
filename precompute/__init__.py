"""The offline PyTorch stage. Its public functions load, with torch, only when first asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from precompute.extras import require

if TYPE_CHECKING:
    from precompute.far.api import find_far_models
    from precompute.far.learners.protocol import Learner, NotFound
    from precompute.far.search import next_model, rank_overlap
    from precompute.formats.study_files import load_study

__all__ = ["Learner", "NotFound", "find_far_models", "load_study", "next_model", "rank_overlap"]

_MODULES = {
    "Learner": "far.learners.protocol",
    "NotFound": "far.learners.protocol",
    "find_far_models": "far.api",
    "load_study": "formats.study_files",
    "next_model": "far.search",
    "rank_overlap": "far.search",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if _MODULES[name].startswith("far."):  # a stored study opens on a plain install
        require("precompute")
    return getattr(import_module(f"precompute.{_MODULES[name]}"), name)
