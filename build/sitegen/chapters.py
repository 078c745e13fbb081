"""Which pages a course has, in which order, and which file holds each."""

import re
from dataclasses import dataclass
from pathlib import Path

from precompute.formats.course import Course
from precompute.formats.sections import check_choice

# The built-in chapters in their usual order, each with its word in the site's header.
LABELS = {
    "story": "Story",
    "lab": "Lab",
    "seeds": "Seeds",
    "code": "Code",
    "far-models": "Far models",
    "teach": "Teach",
}
# These are built, but only links lead to them.
NOT_IN_HEADER = "far-details", "gallery"
# A second page comes and goes with its chapter.
SECOND_PAGES = {"far-models": "far-details"}
RESERVED = "assets", "README"  # a folder of the site, and MkDocs' other name for the home page


@dataclass(frozen=True)
class Page:
    name: str
    source: Path
    built_in: bool  # if so, it may have a script and a context of the same name

    @property
    def root(self) -> str:
        """The way from this page's address to the site's root."""
        return "./" if self.name == "home" else "../"

    @property
    def built(self) -> str:
        return "index.html" if self.name == "home" else f"{self.name}/index.html"


def choose_pages(course: Course, sites: list[Path]) -> list[Page]:
    """The home page, then the course's chapters. The last of `sites` is the built-in one."""
    sources = {
        "home" if path.stem == "index" else path.stem: path
        for site in reversed(sites)
        for path in sorted(site.glob("pages/[!.]*.md"))
    }
    usual = [name for name in [*LABELS, *sources] if name in sources]
    names = ["home"]
    for name in usual if course.chapters is None else course.chapters:
        name = "home" if name == "index" else name
        check_choice("page", name, sources, f"{course.path}: chapters: ")
        names += [name, SECOND_PAGES.get(name, name)]
    for chapter, second in SECOND_PAGES.items():
        if second in names and chapter not in names:
            raise ValueError(f'{course.path}: chapters: "{second}" is a part of "{chapter}".')
    chosen = {name: sources[name] for name in names if name in sources}
    for name, path in sources.items():
        if name not in chosen and not (sites[-1] / "pages" / path.name).is_file():
            print(f'{path} is left out, since "{name}" is not among the chapters in {course.path}.')
    strays = {*sites[0].glob("pages/[!.]*/**/*.md"), *sites[0].glob("static/**/*.md")}
    for path in sorted(strays):
        print(f"{path} is left out. A page goes straight in {sites[0] / 'pages'}.")
    for name, path in chosen.items():
        if name in RESERVED or not re.fullmatch(r"\w[\w-]*", name):
            raise ValueError(f'{path}: A page cannot be called "{name}". Try a name like week-1.')
    return [
        Page(name, path, built_in=(sites[-1] / "pages" / path.name).is_file())
        for name, path in chosen.items()
    ]


def navigation(pages: list[Page]) -> list[object]:
    """MkDocs' `nav`. A page with no label goes by its title."""
    return [
        {LABELS[page.name]: page.source.name} if page.name in LABELS else page.source.name
        for page in pages
        if page.name not in NOT_IN_HEADER
    ]
