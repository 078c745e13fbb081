"""Finding the header of a text file, and checking that it is one."""

import csv
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from precompute.far.tables.cells import MISSING

SEPARATORS = "\t;,|"
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)


class Header(NamedTuple):
    above: int  # lines
    lines: int  # up to and including it
    separator: str
    names: list[str]
    rows: list[list[str]]  # the first few below it
    end: int  # the line after which the data start, which is past any row of units


def find_header(source: str, lines: list[str], label: str | None, separator: str | None) -> Header:
    """The earliest header that any separator gives, and of those the widest."""
    for separators in [separator] if separator else [SEPARATORS, " "]:
        if headers := [found for each in separators if (found := _header(lines, each))]:
            header = min(headers, key=lambda header: (header.lines, -len(header.names)))
            if _is_data(header, label):
                raise ValueError(
                    f"{source} cannot be read. It has no header: line {header.lines} "
                    f'("{lines[header.lines - 1].strip():.40}") looks like the rows below it. '
                    "Add a line above it that names the columns."
                )
            return header
    raise ValueError(f"{source} is not a table with a header and at least one row below it.")


def _header(lines: list[str], separator: str) -> Header | None:
    """The first row that is as wide as most are, and mostly filled in. Titles are neither."""
    # A stray quote would hide the rows below it. It is refused later, by its line.
    mended = [
        line.replace('"', "") if _is_stray(line, following, separator) else line
        for line, following in pairwise([*lines, ""])
    ]
    reader = csv.reader(mended, delimiter=separator)
    rows: list[tuple[int, list[str]]] = []
    try:
        rows.extend((reader.line_num, row) for row in reader if _filled(row))
    except csv.Error:  # a wrong separator or a stray quote makes one over-long cell
        if len(rows) < 2:
            return None
    plain = [(line, row) for line, row in rows if not row[0].startswith("#")]
    if len(plain) < 2:
        return None
    width = Counter(len(row) for _, row in reversed(plain)).most_common(1)[0][0]
    least = max(2, max(_filled(row) for _, row in plain) // 2)
    # One full-width row behind a # is the header. Several, as cBioPortal writes, are comments.
    hashed = [(line, row) for line, row in rows if line < plain[0][0] and _filled(row) == width]
    for line, row in (hashed if len(hashed) == 1 else []) + plain[:-1]:
        unnamed_first = not row[0].strip()
        if len(row) in (width, width - 1) and _filled(row) + unnamed_first >= least:
            names = [row[0].removeprefix("#"), *row[1:]]
            later = [(at, cells) for at, cells in plain if at > line and len(cells) == width]
            below = [cells for _, cells in later]
            if len(row) < width:
                # Either every row ends in a separator, or R has left its row names unnamed.
                trails = not any(cells[-1].strip() for cells in below)
                names = [*names, ""] if trails else ["", *names]
            above = line - 1 - "".join(row).count("\n")  # a name may hold line breaks
            end = later[0][0] if _starts_with_units(below) and later[0][0] == line + 1 else line
            return Header(above, line, separator, names, below, end)
    return None


def _starts_with_units(rows: list[list[str]]) -> bool:
    """Whether the first row has words, such as cm and kg, wherever the others have numbers."""
    if len(rows) < 3:
        return False
    above_numbers = []
    for first, *others in zip(*([cell.strip() for cell in row] for row in rows), strict=True):
        filled = [cell for cell in others if cell.casefold() not in MISSING]
        if first in filled:  # it has a class or a category, so it is a sample
            return False
        if filled and all(map(NUMBER.fullmatch, filled)):
            if NUMBER.fullmatch(first):
                return False
            above_numbers.append(first.casefold() not in MISSING)
    return 2 * sum(above_numbers) >= len(above_numbers) > 0


def _is_data(header: Header, label: str | None) -> bool:
    """Names may be numbers, such as IDs or wavelengths, but those are whole or are in order."""
    names = [name.strip() for name in header.names]
    if names == [str(place) for place in range(len(names))]:  # as pandas numbers columns
        return False
    numbers = [float(name.replace(",", ".")) for name in names if NUMBER.fullmatch(name)]
    columns = [[cell.strip() for cell in cells] for cells in zip(*header.rows, strict=True)]
    recurring = [name for name, cells in zip(names, columns, strict=False) if cells.count(name) > 1]
    if 2 * len(numbers) < len(names):
        return 2 * len(list(filter(None, recurring))) > len(names) and names not in header.rows
    rising = {before < after for before, after in pairwise(numbers)}
    is_whole = all(number.is_integer() for number in numbers)
    in_order = len(rising) == 1 and len(numbers) > 5
    return label in recurring or not (is_whole or in_order) or 2 * len(set(numbers)) <= len(numbers)


def _is_stray(line: str, following: str, separator: str) -> bool:
    return line.count('"') % 2 == 1 and line.count(separator) == following.count(separator) > 1


def _filled(row: list[str]) -> int:
    return sum(1 for cell in row if cell.strip())
