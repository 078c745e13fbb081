"""Refuse a built site in which a link, a picture or a frame leads nowhere."""

import posixpath
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from sitegen.chapters import Page


class _Parsed(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.ids: set[str] = set()
        self.links: list[str] = []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and (name == "id" or (tag, name) == ("a", "name")):
                self.ids.add(value)
            elif value and name in ("href", "src", "data-qr"):
                self.links.append(value)


def check_links(built: Path, pages: list[Page]) -> None:
    parsed = {page.built: _Parsed(built / page.built) for page in pages}
    dead = [
        f'{page.source}: The link "{link}" {fault}.'
        for page in pages
        for link in dict.fromkeys(parsed[page.built].links)
        if (fault := _fault(link, page, built, parsed))
    ]
    if dead:
        raise ValueError("\n".join(dead))


def _fault(link: str, page: Page, built: Path, parsed: dict[str, _Parsed]) -> str | None:
    address = urlsplit(link)
    if address.scheme or address.netloc:
        return None
    if address.path.startswith("/"):
        return "would break under a sub-path. Start it with {{ root }} in place of /"
    path = posixpath.join(posixpath.dirname(page.built), unquote(address.path))
    if (built / path).is_dir():
        path = posixpath.join(path, "index.html")
    path = posixpath.normpath(path)
    if path.startswith("../") or not (built / path).is_file():
        if posixpath.splitext(path)[1] in ("", ".md", ".html"):
            return "leads to no page of this course. Link to a page as NAME.md"
        return (
            "leads to no file of this course. Start another site's address with https://, or put "
            "the file in static/ and link to it by its name there"
        )
    anchor = unquote(address.fragment)
    is_place = anchor not in ("", "top") and "=" not in anchor  # scripts read #name=value
    if is_place and path in parsed and anchor not in parsed[path].ids:
        return "leads to a heading that its page does not have"
    return None
