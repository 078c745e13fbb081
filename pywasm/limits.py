"""How much work is accepted. The lab reads the same numbers at build time."""

from numbers import Integral

MAX_KNOTS = 100
MAX_NEURONS = 64
MAX_FITS = 2_000  # in the lab; offline grids are larger
MAX_EPOCHS = 5_000
MAX_SEED = 2**32 - 1
MAX_TABLE_ROWS = 100_000
MIN_ROWS = 10
MAX_NOISE = 0.5
MIN_GAP = 0.5  # its width, on a square that is 20 wide
MAX_GAP = 18.0
MAX_PUSH = 10.0


def check_whole(name: str, value: object, low: int, high: int) -> None:
    """Refuse anything but a whole number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}.")
