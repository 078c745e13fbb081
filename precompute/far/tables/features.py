"""Which columns are features: what the user asked for, and an account of all the others."""

import re
from collections.abc import Sequence
from shlex import quote

import numpy as np

from precompute.far.names import count, listing, matching
from precompute.far.tables.columns import ID_NAME, PERSON_ID_NAME, Choice, Column, Kind, words
from precompute.far.tables.sheet import Sheet

# Among this many measurements, a few columns of another sort were probably not meant as features.
MANY = 100
SEVERAL = 20  # the same, for a column that is named as an outcome or a batch
OUTCOME_NAME = re.compile(
    r"\b(survival|os|rfs|dfs|pfs|death|vital|relapse|recurrence|batch|cohort|plate)\b"
)
CLINICAL_NAME = re.compile(
    r"\b(age|sex|gender|race|ethnicity|bmi|smok(er|ing)|stage|grade|tumou?r|nodes?|months|days|"
    r"years?|status|diagnosis|treatment|\w*therapy|purity)\b"
)


def asked_for(source: str, names: Sequence[str], others: Sequence[str], choice: Choice) -> set[str]:
    """Those of `names` that are wanted. `others` may be named too, but are never features."""
    if choice.first:
        folded = {name.casefold() for name in choice.first.features}
        return {name for name in names if name.casefold() in folded}
    every = [*names, *others]
    wanted = matching("column", choice.features, every, source) if choice.features else set(names)
    return (wanted - matching("column", choice.exclude, every, source)) & set(names)


def account(features: Sequence[str], unwanted: Sequence[str], choice: Choice) -> list[str]:
    notes = [f"Using {count(len(features), 'feature')}: {listing(features)}."]
    if unwanted:
        reason = "that the first cohort does not use" if choice.first else "as asked"
        notes.append(f"Left out {len(unwanted):,}, {reason}: {listing(unwanted)}.")
    return notes


def choose_columns(
    source: str, kinds: dict[Column, Kind], others: Sequence[str], choice: Choice
) -> tuple[dict[Column, Kind], list[str]]:
    """The features with their kinds, and notes that account for every column."""
    wanted = asked_for(source, [column.name for column in kinds], others, choice)
    named = {name.casefold() for name in _listed(choice.features)}
    categorical = {name.casefold() for name in choice.first.categories} if choice.first else set()
    chosen: dict[Column, Kind] = {}
    unwanted: list[str] = []
    left_out: dict[Kind, list[str]] = {}
    for column, kind in kinds.items():
        if choice.first and column.name in wanted:
            kind = Kind.CATEGORY if column.name.casefold() in categorical else Kind.NUMBER
        elif kind is Kind.LABEL and column.name.casefold() in named:
            kind = Kind.CATEGORY if column.read.is_text else Kind.NUMBER
        elif kind is Kind.GROUP and column.name.casefold() in named:
            kind = Kind.CATEGORY
        elif kind is Kind.GROUP and column.name in wanted:
            raise ValueError(
                f'In {source}, each value of "{column.name}" has a single class, so it would give '
                f"the answer away. Give --group {quote(column.name)} if it says whose row each is, "
                "or --exclude it. To use it all the same, name it in --features."
            )
        if kind not in (Kind.NUMBER, Kind.CATEGORY):
            left_out.setdefault(kind, []).append(column.name)
        elif column.name in wanted:
            chosen[column] = kind
        else:
            unwanted.append(column.name)

    if not (choice.features or choice.first) and (doubtful := _unlike_the_rest(chosen)):
        raise ValueError(_how_to_choose(source, list(chosen), doubtful))
    notes = account([column.name for column in chosen], unwanted, choice)
    if used := [column.name for column, kind in chosen.items() if kind is Kind.CATEGORY]:
        notes.insert(1, f"Categorical, and one feature each: {listing(used, 30)}.")
    notes += [f"Left out {kind.value}: {listing(names)}." for kind, names in left_out.items()]
    return chosen, notes


def check_independent(sheet: Sheet, rows: Sequence[int], choice: Choice) -> None:
    """A patient on both sides of a split would make every accuracy look better than it is."""
    if choice.group or choice.first:
        return
    excused = {name.casefold() for name in [choice.label, *_listed(choice.exclude)]}
    for name, cells in zip(sheet.names, sheet.columns, strict=True):
        if ID_NAME.fullmatch(plain := words(name)) and PERSON_ID_NAME.fullmatch(plain):
            column = Column(name, cells)
            ids = [column.texts[row] for row in rows if column.texts[row]]
            if name.casefold() not in excused and len(set(ids)) < len(ids):
                raise ValueError(
                    f'In {sheet.source}, "{name}" repeats. Give --group {quote(name)} to keep each '
                    f"one's rows together, or --exclude {quote(name)} if they are independent."
                )


def _listed(patterns: Sequence[str]) -> list[str]:
    return [name.strip() for pattern in patterns for name in [pattern, *pattern.split(",")]]


def _unlike_the_rest(chosen: dict[Column, Kind]) -> list[int]:
    """The places of the clinical columns that have been saved beside a panel of measurements."""
    columns = list(chosen)
    numeric = [
        place
        for place, column in enumerate(columns)
        if chosen[column] is Kind.NUMBER and not len(column.read.text_rows)
    ]
    if len(numeric) < SEVERAL:
        return []
    odd = {place for place, column in enumerate(columns) if OUTCOME_NAME.search(column.words)}
    if len(numeric) >= MANY:
        odd.update(at for at, column in enumerate(columns) if chosen[column] is Kind.CATEGORY)
        odd.update(at for at in numeric if CLINICAL_NAME.search(columns[at].words))
        measured = [at for at in numeric if at not in odd and not columns[at].read.is_whole]
        if len(measured) >= 0.8 * len(numeric):  # whole numbers before or after the panel
            edges = (at for at in numeric if not measured[0] <= at <= measured[-1])
            odd.update(at for at in edges if len(set(columns[at].texts) - {None}) > 1)
    return sorted(odd) if len(odd) < len(columns) / 2 else []


def _how_to_choose(source: str, columns: list[Column], doubtful: list[int]) -> str:
    """Says which columns are in doubt, and offers the longest run of those that are not."""
    names = [column.name for column in columns]
    clean = [place for place, column in enumerate(columns) if not len(column.read.text_rows)]
    clear = np.setdiff1d(clean, doubtful)
    run = max(np.split(clear, np.flatnonzero(np.diff(clear) > 1) + 1), key=len)
    if len(doubtful) > 5 and len(run) > 1:
        span = quote(f"{names[run[0]]}:{names[run[-1]]}")
        example = f"--features {span} takes those {len(run):,}"
    else:
        example = f"--exclude {quote(','.join(names[at] for at in doubtful[:5]))} leaves those out"
    return (
        f"{source} mixes kinds of column, so choose which are the features.\n"
        "  These look clinical, and could give the answer away: "
        f"{listing(names[place] for place in doubtful)}.\n"
        "--features and --exclude take names, patterns such as '*_mut' and ranges FIRST:LAST.\n"
        f"For example, {example}, and --features '*' takes them all."
    )
