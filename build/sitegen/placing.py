"""`figure(...)` and `qr(...)`, for one page's Jinja. site/src/shell/figures.tsx draws them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from precompute.formats.sections import check_choice
from sitegen.bundles import Bundles
from sitegen.figures import all_figures
from sitegen.pages import Inputs

LONGEST_QR_LINK = 1_000
MARKUP = re.compile(r"\\\\|[*_`$~(@]|(?<=:)/|(?<=www)\.")  # JSON has these only within its strings
HOLDER = Markup(
    '<div{card} data-figure="{name}" data-module="{module}" data-component="{component}">'
    '<script type="application/json">{props}</script></div>'
)
CAPTION = Markup('<figcaption markdown="span">{}</figcaption>')


def embedded_json(value: object) -> Markup:
    return htmlsafe_json_dumps(value, separators=(",", ":"), allow_nan=False)


def _without_markup(json: str) -> Markup:
    """The same JSON, safe from Markdown, which reads a figure as text where it is in a list."""
    return Markup(MARKUP.sub(lambda found: f"\\u{ord(found[0][0]):04x}", json))


@dataclass
class Placer:
    inputs: Inputs
    bundles: Bundles
    files: list[str] = field(default_factory=list)  # the scripts and styles that the page now needs

    def figure(
        self,
        name: str,
        /,
        *unnamed: object,
        caption: str = "",
        wide: bool | None = None,
        caller: Callable[[], str] | None = None,  # `{% call figure(...) %}` gives the caption
        **settings: object,
    ) -> Markup:
        figures = all_figures()
        check_choice("figure", name, figures)
        chosen = figures[name]
        if unnamed:
            raise ValueError(f'figure "{name}": Give each setting its name, as in caption="...".')
        if re.search(r"[\a\b\f\r\t\v]", caption):  # what Jinja makes of \alpha, \beta or \frac
            raise ValueError(f'figure "{name}": Between quotes, write each \\ of TeX as \\\\.')
        try:
            props = chosen.props(self.inputs, settings)
        except ValueError as error:
            raise ValueError(f'figure "{name}": {error}') from error
        files = self.bundles[chosen.module]
        self.files += files
        holder = HOLDER.format(
            card=Markup(' class="card"' if chosen.card else ""),
            name=name,
            module=files[0],
            component=chosen.component,
            props=_without_markup(embedded_json(props)),
        )
        caption = caller().strip() if caller else caption
        return Markup("<figure{}{}>{}{}</figure>\n").format(
            Markup(' class="wide"' if (chosen.wide if wide is None else wide) else ""),
            Markup(' markdown="block"' if caption else ""),
            holder,
            CAPTION.format(caption) if caption else "",
        )

    def qr(self, link: str, title: str = "") -> Markup:
        """A small code for `link`, which is written as in an href. A click fills the screen."""
        if len(link) > LONGEST_QR_LINK:
            raise ValueError(f"qr: A link of over {LONGEST_QR_LINK:,} characters would not scan.")
        self.files += self.bundles["qr"]
        return Markup('<span class="qr" data-qr="{}" data-title="{}"></span>').format(link, title)
