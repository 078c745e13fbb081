"""Names of columns, features and classes: finding those that a user means, and listing them."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase

MOST_MISTAKES = 10


def find_name(kind: str, name: str, names: Sequence[str], owner: str) -> str:
    """The one of `names` that is meant, in any letter case that leaves no doubt."""
    name = name.strip()
    if name in names:
        return name
    if len(alike := [other for other in names if other.casefold() == name.casefold()]) == 1:
        return alike[0]
    folded = {other.casefold(): other for other in names}
    near = get_close_matches(name.casefold(), folded, 1)
    hint = f'did you mean "{folded[near[0]]}"?' if near else f"it has {listing(names) or 'none'}."
    raise ValueError(f'{owner} has no {kind} "{name}"; {hint}')


def matching(kind: str, patterns: Iterable[str], names: Sequence[str], owner: str) -> set[str]:
    """The names meant by names, patterns such as *_mut, ranges FIRST:LAST, and lists of these.

    A long list may have several mistakes, so they are reported together.
    """
    known, found, mistakes = set(names), set(), []
    for given in map(str.strip, patterns):
        parts = [given] if given in known or "," not in given else given.split(",")
        for pattern in (part.strip() for part in parts if part.strip() or len(parts) == 1):
            try:
                found |= {pattern} if pattern in known else _matches(kind, pattern, names, owner)
            except ValueError as error:
                mistakes.append(str(error))
            if len(mistakes) == MOST_MISTAKES:
                raise ValueError("\n".join([*mistakes, "Any later names were not checked."]))
    if mistakes:
        raise ValueError("\n".join(mistakes))
    return found


def _matches(kind: str, pattern: str, names: Sequence[str], owner: str) -> set[str]:
    if any(wild in pattern for wild in "*?["):
        matches = {name for name in names if fnmatchcase(name.casefold(), pattern.casefold())}
        if not matches:
            raise ValueError(f'No {kind} of {owner} matches "{pattern}".')
        return matches
    if pattern.count(":") == 1:
        ends = (names.index(find_name(kind, end, names, owner)) for end in pattern.split(":"))
        first, last = sorted(ends)
        return set(names[first : last + 1])
    return {find_name(kind, pattern, names, owner)}


def listing(names: Iterable[str], most: int = 6) -> str:
    """Such as "a, b and c", or "a, b, c and 486 more"."""
    shown = list(names)
    if len(shown) > most + 1:
        shown = [*shown[:most], f"{len(shown) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
