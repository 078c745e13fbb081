import copy

import pytest
import yaml
from typer.testing import CliRunner

from precompute.cli import app
from precompute.formats.course import load_course
from precompute.formats.seed_grid import read_grid

TINY = {
    "boundaries": {
        "zigzag": {"knots": [[-10, -7], [-4, 6], [3, -6], [10, 7]]},
        "tent": {"knots": [[-10, -8], [0, 6], [10, -8]]},
    },
    "grid": {"widths": [3, 8], "seeds": 4, "epochs": 1},
    "story": {"boundary": "zigzag", "neurons": 3},
    "lesson": {"longer": {"epochs": 2, "seeds": 2}, "noisy": {"epochs": 2, "seeds": 2}},
    "lab": {"boundary": "zigzag", "neurons": [3, 8], "replicates": 2},
}


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """A course that trains in a moment, at ./site. Change the dict, then call `save`."""

    class Tiny(dict):
        path = tmp_path / "site/course.yml"
        results = tmp_path / "site/results"
        fits = results / "seeds/fits.parquet"

        def save(self):
            self.path.write_text(yaml.safe_dump(dict(self), sort_keys=False))

        def grid(self):
            return read_grid(load_course(self.path), self.results)

    monkeypatch.chdir(tmp_path)
    tiny = Tiny(copy.deepcopy(TINY))
    tiny.path.parent.mkdir()
    tiny.save()
    return tiny


@pytest.fixture
def precompute(monkeypatch):
    """Runs the command in this process, without compiling and with the seeds stage alone."""
    from precompute.seeds import step

    monkeypatch.setattr(step, "fastest_step", lambda device, rows: step.step)
    monkeypatch.setattr("precompute.far.stage.stale_work", lambda course, folder: [])

    def run(*arguments, status=0):
        arguments = [*map(str, arguments), "--jobs", "1"]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run
