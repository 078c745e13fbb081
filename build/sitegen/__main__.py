"""`python -m sitegen` is `manyfits`."""

from sitegen.cli import app

app(prog_name="manyfits")
