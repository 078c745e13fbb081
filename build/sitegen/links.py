"""The one writer of links to the lab in Python. site/src/base/lab-link.ts is its twin."""

from base64 import urlsafe_b64encode
from collections.abc import Iterable
from urllib.parse import quote, urlencode

from pywasm.boundary import Knots


def lab_link(knots: Knots | None = None, **settings: object) -> str:
    """An address from the site's root, such as lab/?knots=-10,0;10,2&neurons=3,8&run=1."""
    line = {"knots": ";".join(map(_written, knots))} if knots else {}
    fields = line | {name: _written(value) for name, value in settings.items()}
    query = urlencode(fields, safe=",;", quote_via=quote)
    # An exercise that hides the seed must not give it away in the address bar.
    if "seed" in fields.get("hide", "").split(","):
        return f"lab/?sealed={urlsafe_b64encode(query.encode()).decode().rstrip('=')}"
    return f"lab/?{query}"


def _written(value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(_written, value))
    if isinstance(value, bool):
        return str(int(value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
