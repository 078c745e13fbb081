"""The figures that any page can place with one line: `{{ figure("spread", boundary="saw") }}`.

Each module here declares some. A figure is a function from its settings to its component's props:

    @figure("seeds/figures.tsx", wide=True)
    def best_of(inputs: Inputs, tries: Annotated[int, "How many seeds to try."] = 5) -> Props:
        '''What the gallery says about it.'''

That figure is called "best-of", and site/src/seeds/figures.tsx exports its component, `BestOf`.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, get_args

from pydantic import ConfigDict, ValidationError, create_model

from precompute.formats.course import Result
from precompute.formats.sections import check_choice, plain
from sitegen.pages import Inputs

Props = Mapping[str, Any]  # anything that JSON can hold


@dataclass(frozen=True)
class Figure:
    function: Callable[..., Props]
    module: str  # its path in site/src/
    wide: bool  # whether it needs more room than the text column
    card: bool  # whether it is drawn on a card
    needs: Result | None  # the results that it draws, beyond the grid

    @property
    def name(self) -> str:
        return self.function.__name__.replace("_", "-")

    @property
    def component(self) -> str:
        return self.name.title().replace("-", "")

    @property
    def description(self) -> str:
        return inspect.getdoc(self.function) or ""

    @property
    def settings(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function, eval_str=True).parameters.values())[1:]

    def meaning(self, setting: inspect.Parameter) -> str:
        return " ".join(note for note in get_args(setting.annotation) if isinstance(note, str))

    def props(self, inputs: Inputs, given: Mapping[str, object]) -> Props:
        """The component's props, or a ValueError that names the setting at fault."""
        key = self.name, repr(given)
        if key not in inputs.figures_made:
            settings = self._checked(given)
            inputs.figures_made[key] = self.function(inputs.with_results(self.needs), **settings)
        return inputs.figures_made[key]

    def _checked(self, given: Mapping[str, object]) -> dict[str, Any]:
        fields: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default)
            for each in self.settings
        }
        for name, value in given.items():
            check_choice("setting", name, [*fields, "caption", "wide"])
            str(value)  # Jinja complains here of a word that lacks its quotes
        try:
            model = create_model(self.name, __config__=ConfigDict(allow_inf_nan=False), **fields)
            return dict(model(**given))
        except ValidationError as error:
            mistake = error.errors()[0]
            setting = next(each for each in self.settings if each.name == mistake["loc"][0])
            # A setting with several forms fails once for each, under the name of a Python type.
            if any(isinstance(step, str) for step in mistake["loc"][1:]):
                found = f"Found {given[setting.name]!r:.60}."
                raise ValueError(f"{setting.name}: {found} {self.meaning(setting)}") from None
            raise ValueError(plain(mistake)) from None


_declared: dict[str, Figure] = {}


def figure[Declared: Callable[..., Props]](
    module: str, *, wide: bool = False, card: bool = True, needs: Result | None = None
) -> Callable[[Declared], Declared]:
    def declare(function: Declared) -> Declared:
        new = Figure(function, module, wide, card, needs)
        if _declared.setdefault(new.name, new) is not new:
            raise ValueError(f'Two figures are called "{new.name}".')
        return function

    return declare


def all_figures() -> Mapping[str, Figure]:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return _declared
