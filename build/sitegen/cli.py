"""The `manyfits` command. Its imports are lazy, so that --help is instant."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

lazy from precompute.formats.course import find_site
lazy from precompute.formats.seed_grid import StaleGrid
lazy from sitegen import site
lazy from sitegen.new_course import WORKFLOW, as_source, installed_source, start_course
lazy from sitegen.project import find_root
lazy from sitegen.server import rebuild_on, start_server, start_watching

app = typer.Typer(help="Build the Many Fits site.", no_args_is_help=True, add_completion=False)

STALE_GRID = 3  # the exit status on which the Pages workflow runs `precompute seeds`
PARTS = "pages", "templates", "static"  # of a course, beside its course.yml

Course = Annotated[
    Path | None, typer.Option(help="The course file.", show_default="site/course.yml")
]
Results = Annotated[
    Path | None, typer.Option(help="What precompute wrote.", show_default="site/results")
]


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(help="Where to start the course.", show_default=False)],
    source: Annotated[
        str | None,
        typer.Option(
            help="The git URL that the course's workflow installs Many Fits from.",
            show_default="where this copy was installed from",
        ),
    ] = None,
) -> None:
    """Start a course of your own: a few files, with a workflow that publishes them."""
    with _plain_errors():
        source = as_source(source) if source else installed_source()
        names = start_course(folder, source)
    print(*(f"Wrote {folder / name}" for name in names), sep="\n")
    print(f"To see the course, run `manyfits serve` in {folder}.")
    if source.startswith("file:"):
        print(
            "Many Fits comes from a folder on this computer, which GitHub cannot reach. Before you "
            f"publish there, set MANYFITS in {WORKFLOW} to its git URL, as git+https://..."
        )
    else:
        print(f"Its workflow installs Many Fits from {source}.")


@app.command()
def build(
    out: Annotated[Path, typer.Option(help="Where to write the site.")] = Path("public"),
    course: Course = None,
    results: Results = None,
) -> None:
    """Write the site as static files."""
    with _plain_errors():
        site.build(out, course, results)
    print(f"The site is in {out}.")


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    course: Course = None,
    results: Results = None,
) -> None:
    """Serve the site on this computer, and rebuild it whenever its sources change."""
    with _plain_errors(), TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        out, root = Path(folder), find_root()
        server = start_server(out, port)
        own = (course or find_site() / "course.yml").parent
        sources = [root / "site", root / "mkdocs.yml", root / "pywasm", course, results]
        sources += [own / name for name in PARTS] if course else [own]
        changes = start_watching([path for path in sources if path and path.exists()])
        site.build(out, course, results)
        print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it).", flush=True)
        rebuild_on(changes, lambda: site.build(out, course, results))


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(STALE_GRID if isinstance(error, StaleGrid) else 1) from None
