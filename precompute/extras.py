"""The libraries that a plain install leaves out."""

from importlib.util import find_spec

EXTRAS = {
    "precompute": ["torch", "joblib", "sklearn", "scipy", "pooch"],
    "cluster": ["distributed"],
}


class MissingExtra(ImportError):
    """Its message is the remedy."""


def require(extra: str) -> None:
    for name in EXTRAS[extra]:
        if not find_spec(name):
            raise MissingExtra(f'This needs {name}. Run: pip install "manyfits[{extra}]"')
