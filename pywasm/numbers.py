"""Numbers as pages, reports and commands write them. site/src/base/numbers.ts does the same."""

from decimal import ROUND_HALF_UP, Decimal, localcontext


def _write(value: float, places: int, power_of_ten: int = 0) -> str:
    """Rounds a half away from zero, as it is written in decimal: 4.5% is 5%."""
    with localcontext(rounding=ROUND_HALF_UP):
        text = f"{Decimal(repr(float(value))).scaleb(power_of_ten):,.{places}f}"
    return text.replace("-", "−" if text.strip("-0.") else "")  # the z format flag fails in Pyodide


def fixed(value: float, places: int) -> str:
    return _write(value, places)


def whole(value: float) -> str:
    return fixed(value, 0)


def three_places(value: float) -> str:
    return fixed(value, 3)


def counted(count: float, one: str, many: str = "") -> str:
    return f"{whole(count)} {one if whole(count) == '1' else many or one + 's'}"


def percent(share: float, places: int = 0) -> str:
    """It adds decimal places so that a rare thing is not 0%, nor a nearly sure one 100%."""
    text = _write(share, places, 2)
    misleads = 0 < share < 1 and float(text) in (0, 100)
    return percent(share, places + 1) if misleads and places < 3 else f"{text}%"


def points(difference: float) -> str:
    """A difference of shares in percentage points, without a needless decimal: a margin."""
    return _write(difference, 2, 2).rstrip("0").removesuffix(".")


def signed(difference: float, places: int = 1) -> str:
    """A difference of shares in percentage points, with its sign."""
    text = _write(difference, places, 2)
    return f"+{text}" if difference > 0 and text.strip("0.") else text


def duration(seconds: float) -> str:
    if seconds >= 90:
        return f"{whole(seconds / 60)} min"
    return f"{fixed(seconds, 2 if seconds < 1 else int(seconds < 10))} s"
