"""The offline PyTorch stage. Its public functions load, with torch, only when first asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from precompute.extras import require

if TYPE_CHECKING:
    from precompute.far.api import find_far_models
    from precompute.far.closeness import rank_overlap
    from precompute.far.search import NotFound, next_model

__all__ = ["NotFound", "find_far_models", "next_model", "rank_overlap"]

_MODULES = {
    "NotFound": "search",
    "find_far_models": "api",
    "next_model": "search",
    "rank_overlap": "closeness",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    require("precompute")
    return getattr(import_module(f"precompute.far.{_MODULES[name]}"), name)
