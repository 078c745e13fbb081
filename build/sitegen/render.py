"""Jinja: the course's pages and the results, into plain Markdown for MkDocs."""

import re
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from traceback import extract_tb
from typing import Any

import yaml
from jinja2 import (
    Environment,
    FileSystemLoader,
    StrictUndefined,
    TemplateError,
    TemplateSyntaxError,
    UndefinedError,
)

from precompute.formats.typed_yaml import read_yaml
from pywasm import numbers
from sitegen.bundles import Bundles
from sitegen.chapters import Page
from sitegen.links import lab_link
from sitegen.pages import Inputs
from sitegen.placing import Placer, embedded_json
from sitegen.spacing import space_blocks

FRONT_MATTER = re.compile(r"\A---(\n.*?)^---$", re.DOTALL | re.MULTILINE)
RAW = "If {{, {% or {# is meant as text, put it between {% raw %} and {% endraw %}."


def render_pages(
    pages: list[Page], sites: list[Path], inputs: Inputs, bundles: Bundles, docs: Path
) -> None:
    folders = [site / folder for site in sites for folder in ("pages", "templates")]
    environment = Environment(
        loader=FileSystemLoader(folders, encoding="utf-8-sig"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    chapters, placer = [page.name for page in pages], Placer(inputs, bundles)
    environment.globals.update(
        course=inputs.course,
        chapters=chapters,
        figure=placer.figure,
        qr=placer.qr,
        lab_link=lab_link,
        numbers=numbers,
    )
    for page in pages:
        context = _context(page.name, inputs) if page.built_in else {}
        script = bundles.get(page.name, []) if page.built_in else []
        placer.files = bundles["base"] + bundles["shell"] + script
        try:
            text = environment.get_template(page.source.name).render(context, root=page.root)
            own, body = _split(text)
        except (TemplateError, ValueError, TypeError, ArithmeticError, LookupError) as error:
            raise ValueError(f"{_where(error, page.source)}: {_plain(error)}") from error
        if not page.built_in:
            body = space_blocks(body)

        front_matter = own | {
            "files": sorted(dict.fromkeys(placer.files), key=lambda file: file.endswith(".js")),
            "maths": bundles["maths"],
            "page": page.name,
            "chapters": " ".join(chapters),
        }
        if "data" in context:
            data = embedded_json(context["data"])
            body += f'\n\n<script type="application/json" id="page-data">{data}</script>\n'
        (docs / page.source.name).write_text(f"---\n{yaml.dump(front_matter)}---\n{body}", "utf-8")


def _context(name: str, inputs: Inputs) -> dict[str, Any]:
    module = f"sitegen.pages.{name.replace('-', '_')}"
    return dict(import_module(module).context(inputs)) if find_spec(module) else {}


def _split(text: str) -> tuple[dict[str, Any], str]:
    """A page's front matter, and the rest of it."""
    found = FRONT_MATTER.match(text)
    own = read_yaml(found[1]) if found else None
    return (own, text[found.end() :]) if found and isinstance(own, dict) else ({}, text)


def _where(error: Exception, source: Path) -> str:
    """The template and line at fault. Jinja puts them in the traceback."""
    trace = extract_tb(error.__traceback__)
    frames = [frame for frame in trace if frame.filename.endswith((".md", ".jinja"))]
    return f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else str(source)


def _plain(error: Exception) -> str:
    if isinstance(error, UnicodeError):
        return "It is not UTF-8 text. Save it as UTF-8."
    if isinstance(error, UndefinedError):
        return f"{error.message}. Put a word between straight quotes. ({RAW})"
    if isinstance(error, TemplateSyntaxError):
        if re.search("[“”‘’]", error.message or ""):
            return 'Jinja needs straight quotes, as in figure("lab"), and this line has curly ones.'
        return f"{error.message} ({RAW})"
    return str(error.message if isinstance(error, TemplateError) else error)
