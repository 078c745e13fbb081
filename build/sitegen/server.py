"""A local server that behaves like GitHub Pages, and rebuilds the site when its sources change."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from watchfiles import watch


class Handler(SimpleHTTPRequestHandler):
    # Some systems' tables have these wrong, and browsers refuse a mistyped module.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    cache_control = "no-cache"

    def end_headers(self) -> None:
        self.send_header("Cache-Control", self.cache_control)
        super().end_headers()

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        if code == HTTPStatus.NOT_FOUND:
            above = Path(self.translate_path(self.path)).parents
            pages = (up / "404.html" for up in above if up.is_relative_to(self.directory))
            if page := next(filter(os.path.isfile, pages), None):
                self.error_message_format = page.read_text("utf-8").replace("%", "%%")
        super().send_error(code, message, explain)

    def log_message(self, format: str, *args: object) -> None:
        pass


def start_server(folder: Path, port: int) -> ThreadingHTTPServer:
    """Serve `folder` to this computer alone, in the background. Port 0 takes any free one."""
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=str(folder)))
    except OSError as error:
        raise OSError(f"Cannot use port {port}: {error.strerror}. Give another --port.") from None
    Thread(target=server.serve_forever, daemon=True).start()
    return server


def start_watching(sources: list[Path]) -> Iterator[object]:
    """Yields after each change from now on, even one made before it is first asked."""
    changes = watch(*sources, yield_on_timeout=True, rust_timeout=100)
    next(changes)  # nothing is watched until then
    return filter(None, changes)


def rebuild_on(changes: Iterator[object], rebuild: Callable[[], None]) -> None:
    for _ in changes:
        try:
            rebuild()
        except (ValueError, OSError) as error:
            print(f"Error: {error}\nStill serving the last good site.", flush=True)
        else:
            print("Rebuilt. Reload the page to see it.", flush=True)
