"""Settings as people type them: a base for each part of the course, and plain messages."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

MOST_LISTED = 50  # choices, in a message


class Section(BaseModel):
    """A part of the file. A misspelt key is an error, never a silent default."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict | cls):
            raise ValueError(f"Expected settings here: {', '.join(cls.model_fields)}.")
        for key in given if isinstance(given, dict) else ():
            check_choice("setting", str(key), cls.model_fields)
        return given


def check_choice(kind: str, name: str, choices: Iterable[str], where: str = "") -> None:
    """Refuse a name that is not among `choices`, suggesting the nearest."""
    choices = list(choices)
    if name not in choices:
        by_lower = {choice.lower(): choice for choice in choices}
        near = get_close_matches(name.lower(), by_lower, 1)
        listed = ", ".join(choices)
        if len(choices) > MOST_LISTED:
            listed = f"{', '.join(choices[:5])} and {len(choices) - 5:,} others"
        hint = f'did you mean "{by_lower[near[0]]}"?' if near else f"choose from {listed}."
        raise ValueError(f'{where}There is no {kind} "{name}"; {hint}')


def plain(error: Mapping[str, Any]) -> str:
    """One of pydantic's errors, as a line that says where the mistake is and what it is."""
    steps = (f"item {step + 1}" if isinstance(step, int) else step for step in error["loc"])
    where = ".".join(steps).replace(".item", ", item")
    if error["type"] == "value_error":
        what = str(error["ctx"]["error"])
    elif error["type"] == "missing" or error["input"] is None:
        what = "This is missing."
    elif error["type"] == "string_pattern_mismatch":
        what = "A name is 1 to 40 letters, digits, spaces or hyphens."
    else:
        what = f"{error['msg']}; found {error['input']!r:.60}."
    return f"{where}: {what}" if where else what
