"""The one writer of links to the lab in Python. site/src/base/lab-link.ts is its twin."""

from base64 import urlsafe_b64encode
from collections.abc import Iterable
from urllib.parse import quote, urlencode

from precompute.formats.sections import check_choice
from pywasm.boundary import Knots

# The names that site/src/lab/state/ reads. A test keeps the two alike.
FIELDS = (
    *("knots", "shape", "rows", "noise", "gap", "neurons", "replicates", "seeds", "order"),
    *("epochs", "rate", "betas", "push", "metric", "on", "points", "panel", "exercise", "task"),
    *("target", "most", "student", "hide", "lock", "run", "far", "fits", "weights", "at", "show"),
    *("select", "workers"),
)
CONTROLS = (
    *("boundary", "data", "neurons", "replicates", "seed", "epochs", "rate", "fit", "far"),
    *("spread", "selected", "panels", "menu"),
)


def lab_link(knots: Knots | None = None, **settings: object) -> str:
    """An address from the site's root, such as lab/?knots=-10,0;10,2&neurons=3,8&run=1."""
    line = {"knots": ";".join(map(_written, knots))} if knots else {}
    fields = line | {name: _written(value) for name, value in settings.items() if value is not None}
    for name, text in fields.items():
        check_choice("lab link field", name, [*FIELDS, "embed"])
        for control in text.split(",") if text and name in ("show", "hide", "lock") else ():
            check_choice("part of the lab", control, CONTROLS, f"{name}: ")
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
