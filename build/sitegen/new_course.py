"""`manyfits new`: a course of a few files, which takes all the rest from the installed package."""

import json
import re
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from precompute.formats.course import installed_site
from sitegen.project import run

STARTER = Path(__file__).parent / "starter"
WORKFLOW = ".github/workflows/pages.yml"
# https://HOST/PATH, without any name or token before the host, or git@HOST:PATH
REMOTE = re.compile(r"(?:https://(?:[^/]*@)?|git@)(?P<host>[^/:@]+(?::\d+(?=/))?)[/:](?P<path>.+)")


def start_course(folder: Path, source: str) -> list[str]:
    """Write the course's files, and return their names. `source` is where pip finds Many Fits."""
    files = {
        path.relative_to(STARTER).as_posix(): path.read_text("utf-8").replace("<SOURCE>", source)
        for path in sorted(STARTER.rglob("*"))
        if path.is_file()
    }
    files[".gitignore"] = files.pop("gitignore")  # under its real name it would hide our own files
    workflow = (installed_site().parent / WORKFLOW).read_text("utf-8")
    files[WORKFLOW] = re.sub(r"(?<=MANYFITS: ).*", lambda _: json.dumps(source), workflow)

    # A repository that was just made on GitHub may already have these two.
    files = {
        name: text
        for name, text in files.items()
        if not (name in ("README.md", ".gitignore") and (folder / name).exists())
    }
    if folder.is_file():
        raise NotADirectoryError(f"{folder} is a file. Name a folder for the course.")
    if taken := [name for name in files if (folder / name).exists()]:
        raise FileExistsError(f"{folder / taken[0]} is there already. Name a new folder.")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8", newline="\n")
    return sorted(files)


def as_source(given: str) -> str:
    """A git URL or a path, as pip takes it after `manyfits @`."""
    if "://" not in given:
        if not Path(given).exists():
            raise FileNotFoundError(f"{given} is neither a path nor a URL such as git+https://...")
        return Path(given).resolve().as_uri()
    if urlsplit(given).password:
        raise ValueError("That URL holds a password, which the course's files would publish.")
    is_archive = given.endswith((".whl", ".zip", ".tar.gz"))
    return given if is_archive or given.startswith(("git+", "file:")) else f"git+{given}"


def installed_source() -> str:
    """Where pip installed this very version from. It records that, without any password."""
    record = json.loads(metadata.distribution("manyfits").read_text("direct_url.json") or "{}")
    if "url" not in record:
        raise ValueError("Give --source, the git URL or the path that Many Fits is installed from.")
    if git := record.get("vcs_info"):
        return f"{git['vcs']}+{record['url']}@{git['commit_id']}"
    url = str(record["url"])
    return (
        "dir_info" in record and published_source(Path(url2pathname(urlsplit(url).path)))
    ) or url


def published_source(checkout: Path) -> str | None:
    """A clone's origin and commit, which a workflow can reach although the clone's path is not."""

    def git(*arguments: str) -> str:
        return run("ask git", "git", *arguments, cwd=checkout).strip()

    try:
        origin, commit = git("remote", "get-url", "origin"), git("rev-parse", "HEAD")
        is_pushed = git("branch", "--remotes", "--contains", commit, "--list", "origin/*")
    except OSError:  # it is no clone, or there is no git
        return None
    remote = REMOTE.fullmatch(origin)
    if not (remote and is_pushed and (checkout / ".git").exists()):
        return None
    return f"git+https://{remote['host']}/{remote['path']}@{commit}"
