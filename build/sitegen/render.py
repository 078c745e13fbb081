"""Jinja: site/pages and the results, into plain Markdown for MkDocs."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError
from jinja2.utils import htmlsafe_json_dumps

from pywasm import numbers
from sitegen.links import lab_link
from sitegen.pages import Inputs


def render_pages(site: Path, inputs: Inputs, bundles: dict[str, list[str]], docs: Path) -> None:
    environment = Environment(
        loader=FileSystemLoader([site / "pages", site / "templates"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(course=inputs.course, lab_link=lab_link, numbers=numbers)
    for path in sorted(site.glob("pages/*.md")):
        name = "home" if path.stem == "index" else path.stem
        context = _context(name, inputs)
        try:
            template = environment.get_template(path.name)
            text = template.render(context, root="./" if name == "home" else "../")
        except TemplateError as error:
            line = f", line {number}" if (number := getattr(error, "lineno", None)) else ""
            raise ValueError(f"{path}{line}: {error.message}") from None

        files = bundles["base"] + bundles.get(name, [])
        front_matter = {
            "styles": [file for file in files if file.endswith(".css")],
            "scripts": [file for file in files if file.endswith(".js")],
            "page": name,
        }
        own, body = text.removeprefix("---").split("\n---", 1) if text[:3] == "---" else ("", text)
        if "data" in context:
            data = htmlsafe_json_dumps(context["data"], separators=(",", ":"), allow_nan=False)
            body += f'\n\n<script type="application/json" id="page-data">{data}</script>\n'
        (docs / path.name).write_text(f"---{own}\n{yaml.dump(front_matter)}---\n{body}", "utf-8")


def _context(name: str, inputs: Inputs) -> dict[str, Any]:
    module = f"sitegen.pages.{name.replace('-', '_')}"
    return dict(import_module(module).context(inputs)) if find_spec(module) else {}
