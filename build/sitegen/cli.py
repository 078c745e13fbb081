"""The `manyfits` command. Its imports wait until a command runs, so that --help is instant."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

app = typer.Typer(help="Build the Many Fits site.", no_args_is_help=True, add_completion=False)

Course = Annotated[
    Path | None, typer.Option(help="The course file.", show_default="site/course.yml")
]
Results = Annotated[
    Path | None, typer.Option(help="What precompute wrote.", show_default="site/results")
]


@app.command()
def build(
    out: Annotated[Path, typer.Option(help="Where to write the site.")] = Path("public"),
    course: Course = None,
    results: Results = None,
) -> None:
    """Write the site as static files."""
    from sitegen import site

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
    from sitegen import site
    from sitegen.project import find_root
    from sitegen.server import rebuild_on, start_server, start_watching

    with _plain_errors(), TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        out, root = Path(folder), find_root()
        server = start_server(out, port)
        sources = [root / "site", root / "mkdocs.yml", root / "pywasm", course, results]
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
        raise typer.Exit(1) from None
