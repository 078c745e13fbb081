"""The whole build: results and Jinja, then MkDocs Material, in a temporary root."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from precompute.formats.course import find_site, load_course
from sitegen.assets import Assets
from sitegen.bundles import bundle_site
from sitegen.chapters import Page, choose_pages, navigation
from sitegen.dead_links import check_links
from sitegen.figures import all_figures
from sitegen.offline import add_service_worker, site_version
from sitegen.pages import Inputs
from sitegen.project import find_root, run
from sitegen.publish import publish
from sitegen.render import render_pages
from sitegen.runtime import add_runtime

# The theme ships a search that is switched off, and its own source maps.
UNUSED = "assets/javascripts/lunr", "assets/javascripts/workers"


def build(out: Path, course: Path | None = None, results: Path | None = None) -> None:
    with TemporaryDirectory(prefix="manyfits-") as temporary:
        stage = Path(temporary)
        pages, version = prepare(stage, course, results)
        os.environ["NO_MKDOCS_2_WARNING"] = "1"  # the theme's notice would bury an error
        run("build the pages", sys.executable, "-m", "mkdocs", "build", "--strict", cwd=stage)
        built = stage / "public"
        for folder in UNUSED:
            shutil.rmtree(built / folder)
        for path in built.glob("assets/**/*.map"):
            path.unlink()
        check_links(built, pages)
        add_service_worker(find_root(), built, version)
        (built / ".nojekyll").touch()
        publish(built, out)


def prepare(
    stage: Path, course_file: Path | None = None, results: Path | None = None
) -> tuple[list[Page], str]:
    """Fill `stage` with an ordinary MkDocs project. Returns its pages and its version."""
    root, docs = find_root(), stage / "docs"
    built_in = root / "site"
    course = load_course(course_file or find_site() / "course.yml")
    if course_file is None and course.path.is_absolute():
        print("There is no site/course.yml in this folder, so this is the built-in course.")
    sites = [course.path.parent, built_in]  # the course's own files come first
    pages = choose_pages(course, sites)
    shutil.copytree(built_in / "theme", stage / "theme")
    for static in (site / "static" for site in reversed(sites)):
        if static.is_dir():
            shutil.copytree(static, docs, ignore=shutil.ignore_patterns("*.md"), dirs_exist_ok=True)

    assets = Assets(docs)
    bundles = bundle_site(root, docs, {figure.module for figure in all_figures().values()})
    python = {"worker": bundles["python"][0], "parts": add_runtime(root, assets)}
    spare = None if results else built_in / "results"
    inputs = Inputs(course, results or find_site() / "results", spare, assets, python)
    render_pages(pages, sites, inputs, bundles, docs)

    settings = yaml.safe_load((root / "mkdocs.yml").read_bytes())
    settings["site_name"] = course.title
    if course.chapters is not None or "nav" not in settings:  # a fork may have a nav of its own
        settings["nav"] = navigation(pages)
    project = stage / "mkdocs.yml"
    project.write_text(yaml.dump(settings, sort_keys=False), "utf-8")
    version = site_version(stage)
    settings["extra"] = {"site_version": version}
    project.write_text(yaml.dump(settings, sort_keys=False), "utf-8")
    return pages, version
