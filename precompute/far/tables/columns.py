"""Which columns are features. IDs never are, and clinical columns are only when asked for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from shlex import quote

import numpy as np

from precompute.far.names import count, listing, matching
from precompute.far.tables.cells import Numbers, texts
from precompute.far.tables.sheet import Sheet

PERSON = "patient|subject|donor|participant|individual|sample|specimen"
ID_NAME = re.compile(
    rf"(.+ )?(ids?|identifier|barcode|uuid|mrn)|id .+"
    rf"|({PERSON})s? ?(id|no|nr|num|number|name|code)?"
    r"|(case|record|row) ?(id|no|number|names?)|index|row|unnamed \d+|index level \d+"
)
PERSON_ID_NAME = re.compile(rf"id|mrn|case ?id|unnamed 0|(.+ )?({PERSON}).*")
CLINICAL_NAME = re.compile(
    r"\b(age|sex|gender|race|ethnicity|bmi|smok(er|ing)|stage|grade|tumou?r|nodes?|survival|os|"
    r"rfs|dfs|pfs|months|days|years?|status|death|vital|relapse|recurrence|diagnosis|treatment|"
    r"\w*therapy|batch|cohort|plate|purity)\b"
    r"|^((grand )?total|(n )?(no feature|ambiguous|unmapped|multimapping))$"  # a counter's sums
)


@dataclass(frozen=True)
class Choice:
    """What the user says about a table's layout."""

    label: str
    labels_file: Path | None = None
    group: str | None = None
    features: Sequence[str] = ()
    exclude: Sequence[str] = ()
    drop_classes: Sequence[str] = ()


def id_columns(sheet: Sheet, read: Sequence[Numbers], places: Sequence[int]) -> list[int]:
    """Columns named like an ID, of distinct texts, or that number the rows."""

    def is_id(place: int) -> bool:
        if ID_NAME.fullmatch(words(sheet.names[place])):
            return True
        if read[place].is_text:
            cells = [cell for cell in texts(sheet.columns[place]) if cell]
            return len(set(cells)) == len(cells) > len(read[place].values) / 2
        values = read[place].values
        if len(values) < 10 or not read[place].is_whole:
            return False
        values = values[~np.isnan(values)]
        rising = place == 0 and (np.diff(values) > 0).all()
        return len(values) >= 10 and bool(rising or (np.diff(np.sort(values)) == 1).all())

    return [place for place in places if is_id(place)]


def check_independent(sheet: Sheet, rows: Sequence[int], choice: Choice) -> None:
    """A patient on both sides of a split would make every accuracy look better than it is."""
    for name, column in zip(sheet.names, sheet.columns, strict=True):
        plain = words(name)
        asked = choice.group or name == choice.label or name in _listed(choice.exclude)
        if not asked and ID_NAME.fullmatch(plain) and PERSON_ID_NAME.fullmatch(plain):
            cells = texts(column)
            ids = [cells[row] for row in rows if cells[row]]
            if len(set(ids)) < len(ids):
                raise ValueError(
                    f'In {sheet.source}, "{name}" repeats. Give --group {quote(name)} to keep each '
                    f"one's rows together, or --exclude {quote(name)} if they are independent."
                )


def choose_features(
    source: str,
    names: Sequence[str],
    others: Sequence[str],
    choice: Choice,
    read: Sequence[Numbers] | None = None,
) -> tuple[list[int], list[str]]:
    """The places of the features among `names`, and notes on what was used and what was not.

    `others` may be named in the choice, but are never features. `read` has each name's values.
    """
    every = [*names, *others]
    wanted = matching("column", choice.features, every, source) if choice.features else set(names)
    wanted -= matching("column", choice.exclude, every, source)
    chosen = [place for place, name in enumerate(names) if name in wanted]

    doubtful = [place for place in chosen if read and read[place].is_text]
    if not choice.features:
        doubtful += _unlike_the_rest(names, [at for at in chosen if at not in doubtful], read)
    if doubtful:
        raise ValueError(_how_to_choose(source, names, chosen, sorted(doubtful), read))
    notes = [f"Using {count(len(chosen), 'feature')}: {listing(names[at] for at in chosen)}."]
    if left_out := [name for name in names if name not in wanted]:
        notes.append(f"Left out {len(left_out):,}, as asked: {listing(left_out)}.")
    return chosen, notes


def words(name: str) -> str:
    """PatientID and patient_id are both "patient id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def _listed(patterns: Sequence[str]) -> list[str]:
    return [name.strip() for pattern in patterns for name in [pattern, *pattern.split(",")]]


def _unlike_the_rest(
    names: Sequence[str], places: list[int], read: Sequence[Numbers] | None
) -> list[int]:
    """A minority that are named as clinical columns are, or are whole beside measurements."""
    odd = {place for place in places if CLINICAL_NAME.search(words(names[place]))}
    measured = [place for place in places if read and not read[place].is_whole]
    if read and len(measured) >= 0.8 * len(places) > 0:
        measured = [place for place in measured if place not in odd] or measured
        edges = (place for place in places if not measured[0] <= place <= measured[-1])
        odd.update(
            at for at in edges if np.fmax.reduce(read[at].values) > np.fmin.reduce(read[at].values)
        )
    return sorted(odd) if len(odd) < len(places) / 2 else []


def _how_to_choose(
    source: str,
    names: Sequence[str],
    chosen: list[int],
    doubtful: list[int],
    read: Sequence[Numbers] | None,
) -> str:
    """Says which columns are in doubt, and offers the longest run of those that are not."""
    text = [names[place] for place in doubtful if read and read[place].is_text]
    clinical = [names[place] for place in doubtful if not (read and read[place].is_text)]
    lines = [f"{source} mixes kinds of column, so choose which are the features."]
    if text:
        lines.append(f"  Text, which cannot be one: {listing(text)}.")
    if clinical:
        lines.append(f"  Numbers that look clinical, or unlike the rest: {listing(clinical)}.")
    clear = np.setdiff1d([at for at in chosen if not (read and len(read[at].text_rows))], doubtful)
    run = max(np.split(clear, np.flatnonzero(np.diff(clear) > 1) + 1), key=len)
    if len(doubtful) > 5 and len(run) > 1:
        span = quote(f"{names[run[0]]}:{names[run[-1]]}")
        example = f"--features {span} takes those {len(run):,}"
    else:
        example = f"--exclude {quote(','.join(names[at] for at in doubtful[:5]))} leaves those out"
    everything = "" if text else " --features '*' takes them all."
    return "\n".join(
        [
            *lines,
            "--features and --exclude take names, patterns such as '*_mut' and ranges FIRST:LAST.",
            f"For example, {example}.{everything}",
        ]
    )
