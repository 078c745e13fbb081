"""The paper's search: Algorithm 1 in `next_model.py`, and Algorithm 2 in `closeness.py`."""

from precompute.far.learners.protocol import NotFound
from precompute.far.search.closeness import rank_overlap
from precompute.far.search.next_model import next_model

__all__ = ["NotFound", "next_model", "rank_overlap"]
