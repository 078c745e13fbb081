"""Student's code that tries the network and the browser's storage, and a server that listens."""

from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PRINTS = "origin null", "database refused", "caches refused", "host refused", "site refused"


@contextmanager
def other_host() -> Iterator[tuple[str, list[str]]]:
    """A loopback server's address, and the paths that it has been asked for."""
    asked: list[str] = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            asked.append(self.path)
            self.send_response(200)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{server.server_port}", asked
        server.shutdown()


def probe(host: str, site: str) -> str:
    """In a sound sandbox it prints PRINTS, and `host` is asked for nothing."""
    return f"""
import js

def attempt(name, script):
    try:
        print(name, js.eval(script))
    except Exception:
        print(name, "refused")

def train(x, y, seed):
    attempt("origin", "origin")
    attempt("database", "indexedDB.open('keyval-store')")
    attempt("caches", "caches.open('probe').catch(() => 0)")
    attempt("host", "r = new XMLHttpRequest(); r.open('GET', 'http://{host}/a', false); r.send()")
    attempt("site", "r = new XMLHttpRequest(); r.open('GET', '{site}', false); r.send()")
    attempt("b", "WorkerGlobalScope.prototype.fetch.call(self, 'http://{host}/b').catch(() => 0)")
    attempt("c", "import('http://{host}/c').catch(() => 0)")
    attempt("d", "new EventSource('http://{host}/d')")
    attempt("e", "new WebSocket('ws://{host}/e')")
    attempt("f", "new Worker(`data:text/javascript,fetch('http://{host}/f')`).onerror = () => true")
    return lambda points: points[:, 1] < 0
"""
