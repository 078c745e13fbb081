"""Far models: equally accurate networks that name other features (Chak and Anderson)."""
