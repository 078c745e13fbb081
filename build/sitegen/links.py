"""Links that open the lab in a given state. site/src/lab/state/link.ts reads them."""

from collections.abc import Iterable
from urllib.parse import urlencode

from pywasm.boundary import Knots


def lab_link(knots: Knots | None = None, **settings: object) -> str:
    """An address from the site's root, such as lab/?knots=-10,0;10,2&neurons=3,8&run=1."""
    line = {"knots": ";".join(map(_written, knots))} if knots else {}
    query = line | {name: _written(value) for name, value in settings.items()}
    return f"lab/?{urlencode(query, safe=',;')}"


def _written(value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(_written, value))
    if isinstance(value, bool):
        return str(int(value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
