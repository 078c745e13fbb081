import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

from typer.testing import CliRunner

from sitegen.cli import app

ROOT = Path(__file__).parents[2]


def test_a_second_build_has_the_same_files_and_needs_no_torch(public, tmp_path):
    without_torch = (
        "import sys; sys.modules.update(torch=None, sklearn=None, scipy=None, joblib=None)"
    )
    script = f"{without_torch}; from sitegen.cli import app; app()"
    subprocess.run([sys.executable, "-c", script, "build", "--out", tmp_path], check=True)
    assert (tmp_path / ".manyfits-files").read_text() == (public / ".manyfits-files").read_text()
    assert (tmp_path / ".nojekyll").is_file()


def test_missing_node_gets_a_one_line_remedy(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = CliRunner().invoke(app, ["build", "--out", str(tmp_path / "out")])
    assert result.exit_code == 1
    assert re.fullmatch(r"Error: .* Install Node.js 26 or later.\n", result.output)


def test_serve_rebuilds_on_a_change_and_outlives_a_mistake(tmp_path):
    shutil.copytree(ROOT / "site", tmp_path / "site")
    for name in "mkdocs.yml", "package.json", "package-lock.json":
        shutil.copy(ROOT / name, tmp_path)
    page = tmp_path / "site/pages/teach.md"
    command = [sys.executable, "-m", "sitegen", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:

        def said(pattern):
            return next(found for line in server.stdout if (found := re.search(pattern, line)))[0]

        try:
            address = said(r"http://\S+")
            page.write_text("# Teach\n{{ no_such_name }}")
            said("teach.md.*no_such_name")
            assert urlopen(f"{address}teach/").status == 200
            page.write_text("# Teach\n{{ 6 * 7 }} chairs")
            said("Rebuilt")
            assert b"42 chairs" in urlopen(f"{address}teach/").read()
        finally:
            server.terminate()
