"""The gallery: every figure that a page can place, with its settings, from their declarations."""

import inspect
from itertools import groupby

from precompute.formats.course import CHAPTER_OF
from sitegen.figures import Figure, all_figures
from sitegen.pages import Inputs


def context(inputs: Inputs) -> dict[str, object]:
    grouped = groupby(all_figures().values(), lambda figure: inspect.getmodule(figure.function))
    families = [(module, list(figures)) for module, figures in grouped]
    # METABRIC's figures come last, since they are many and not every course has them.
    families.sort(key=lambda family: any(each.needs == "metabric" for each in family[1]))
    return {
        "families": [
            {
                "title": (inspect.getdoc(module) or "").split("\n")[0].split(". ")[0].rstrip("."),
                "figures": [{"it": each, "lack": _lack(each, inputs)} for each in figures],
            }
            for module, figures in families
        ]
    }


def _lack(figure: Figure, inputs: Inputs) -> str:
    """Why this course cannot draw the figure, if it cannot."""
    if figure.needs and not inputs.course.needs(figure.needs):
        return f'Its results come with the chapter "{CHAPTER_OF[figure.needs]}".'
    try:
        figure.props(inputs, {})
    except ValueError as error:
        return str(error)
    return ""
