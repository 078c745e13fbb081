"""The whole build: results and Jinja, then MkDocs Material, in a temporary root."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from precompute.formats.course import load_course
from sitegen.assets import Assets
from sitegen.bundles import bundle_site
from sitegen.chapters import choose_pages, navigation
from sitegen.figures import all_figures
from sitegen.pages import Inputs
from sitegen.project import find_root, run
from sitegen.publish import publish
from sitegen.render import render_pages
from sitegen.runtime import add_runtime


def build(out: Path, course: Path | None = None, results: Path | None = None) -> None:
    with TemporaryDirectory(prefix="manyfits-") as temporary:
        stage = Path(temporary)
        prepare(stage, course, results)
        run("build the pages", sys.executable, "-m", "mkdocs", "build", "--strict", cwd=stage)
        built = stage / "public"
        # The theme ships a search that is switched off, and its own source maps.
        shutil.rmtree(built / "assets/javascripts/lunr")
        for path in built.rglob("*.map"):
            path.unlink()
        (built / "404.html").unlink()  # its addresses would be wrong under a sub-path
        (built / ".nojekyll").touch()
        publish(built, out)


def prepare(stage: Path, course_file: Path | None = None, results: Path | None = None) -> None:
    """Fill `stage` with an ordinary MkDocs project, which needs no plugin or hook."""
    root = find_root()
    site, docs = root / "site", stage / "docs"
    course = load_course(course_file or site / "course.yml")
    pages = choose_pages(course, [site])
    shutil.copytree(site / "theme", stage / "theme")
    shutil.copytree(site / "static", docs)

    assets = Assets(docs)
    bundles = bundle_site(root, docs, {figure.module for figure in all_figures().values()})
    python = {"worker": bundles["python"][0], "parts": add_runtime(root, assets)}
    inputs = Inputs(course, results or site / "results", assets, python)
    render_pages(pages, [site], inputs, bundles, docs)

    settings = yaml.safe_load((root / "mkdocs.yml").read_bytes())
    settings |= {"site_name": course.title, "nav": navigation(pages)}
    (stage / "mkdocs.yml").write_text(yaml.dump(settings, sort_keys=False), "utf-8")
