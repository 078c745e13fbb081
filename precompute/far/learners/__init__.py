"""The models that a study can fit. It reaches all of them through `fit.fit_model`."""
