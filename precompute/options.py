"""What the `precompute` commands share: their common options, and how they report errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from precompute.extras import MissingExtra, require
lazy from precompute.jobs import Machine

CourseFile = Annotated[
    Path | None, typer.Option("--course", help="The course file.", show_default="site/course.yml")
]
Jobs = Annotated[
    int | None, typer.Option(min=1, help="How many processes to use.", show_default="one a core")
]
Scheduler = Annotated[
    str | None, typer.Option(help="Run on a Dask cluster, such as tcp://127.0.0.1:8786.")
]
Device = Annotated[str, typer.Option(help="A PyTorch device, such as cpu or cuda.")]


def choose_machine(jobs: int | None, scheduler: str | None, device: str) -> Machine:
    """The machine that the options name. Call it first: it checks that the extras are there."""
    require("precompute")
    machine = Machine(jobs, scheduler, device)
    machine.check()
    return machine


def own_course(path: Path | None) -> Path:
    """The course whose results may be rewritten, which is never the installed copy."""
    if path is None and not Path("site/course.yml").is_file():
        raise FileNotFoundError(
            "There is no site/course.yml here. Run this in the course's folder, or give --course."
        )
    return path or Path("site/course.yml")


@contextmanager
def plain_errors() -> Iterator[None]:
    """Print an error that the user can mend as its message alone, and exit with status 1."""
    try:
        yield
    except (ValueError, OSError, MissingExtra) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None
    except KeyboardInterrupt:
        typer.echo("Stopped. Run the same command to carry on from here.", err=True)
        raise typer.Exit(130) from None
