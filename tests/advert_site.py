"""A job site on loopback, with the ways in which real ones go wrong."""

import gzip
import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.cv_support import JOB

POSTING = {
    "@type": "JobPosting",
    "title": "Senior Staff Nurse",
    "hiringOrganization": {"@type": "Organization", "name": "Wharfe Clinic"},
    "description": "<p>You will work on a ward of twenty beds.</p><h2>Requirements</h2><ul>"
    + "".join(f"<li>{row[2:]}</li>" for row in JOB.splitlines()[3:])
    + "</ul>",
}
HTML = {"Content-Type": "text/html"}
_POSTED = f'<html><script type="application/ld+json">{json.dumps(POSTING)}</script><p>Similar jobs: Welder</p></html>'
_PLAIN = f"<html><nav>Sign in</nav><main><h1>Café nurse</h1>{POSTING['description']}</main><p>Our cookies</p></html>"
PAGES = {
    "/job": (200, HTML | {"Content-Encoding": "gzip"}, gzip.compress(_POSTED.encode())),
    "/plain": (200, {"Content-Type": "text/html; charset=cp850"}, _PLAIN.encode("cp850")),
    "/moved": (302, {"Location": "/job"}, b""),
    "/circle": (302, {"Location": "/circle"}, b""),
    "/closed": (403, HTML, b"No robots"),
    "/scripted": (200, HTML, b"<html><body><div id=app>Loading</div></body></html>"),
    "/swelling": (200, HTML | {"Content-Encoding": "gzip"}, gzip.compress(b" " * 6_000_000)),
}


@contextmanager
def advert_site():
    """Gives the server. Its `asked` lists each request's host and path."""
    closing = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_GET(self):
            server.asked.append((self.headers["Host"], self.path))
            status, headers, body = PAGES.get(self.path, (200 if self.path == "/endless" else 404, {}, b""))
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            with suppress(OSError):
                self.wfile.write(body)
                while self.path == "/endless" and not closing.wait(0.05):
                    self.wfile.write(b" ")

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            closing.set()
            server.shutdown()
