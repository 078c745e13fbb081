"""The course schema, the result formats and the staleness rule.

This is the only part of `precompute` that the site generator imports, so nothing in it may import
torch, joblib or anything else from the `precompute` extra.
"""
