"""Names of columns, features and classes: finding those that a user means, and listing them."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase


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
    """The names meant by names, patterns such as *_mut, ranges FIRST:LAST, and lists of these."""
    known, found = set(names), set()
    for pattern in map(str.strip, patterns):
        if pattern in known:
            found.add(pattern)
        elif "," in pattern:
            found |= matching(kind, filter(str.strip, pattern.split(",")), names, owner)
        elif any(wild in pattern for wild in "*?["):
            matches = {name for name in names if fnmatchcase(name.casefold(), pattern.casefold())}
            if not matches:
                raise ValueError(f'No {kind} of {owner} matches "{pattern}".')
            found |= matches
        elif pattern.count(":") == 1:
            ends = (names.index(find_name(kind, end, names, owner)) for end in pattern.split(":"))
            first, last = sorted(ends)
            found.update(names[first : last + 1])
        else:
            found.add(find_name(kind, pattern, names, owner))
    return found


def listing(names: Iterable[str], most: int = 6) -> str:
    """Such as "a, b and c", or "a, b, c and 486 more"."""
    shown = list(names)
    if len(shown) > most + 1:
        shown = [*shown[:most], f"{len(shown) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
