"""A loopback web server that stands in for a model's publisher."""

import dataclasses
import hashlib
import io
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from models import _catalogue

VOSK_FILES = ("am/final.mdl", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")


def zipped(files=VOSK_FILES):
    """A zip file laid out as a Vosk model."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in files:
            archive.writestr(f"{_catalogue.VOSK.name}/{name}", name * 100)
    return packed.getvalue()


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(self.server.body)))
        self.end_headers()
        self.wfile.write(self.server.body[: self.server.cut])

    def log_message(self, *_):
        pass


@contextmanager
def vosk_publisher(monkeypatch, body):
    """Serve `body` as the Vosk model. Set the server's `body`, `status` or `cut` to make it misbehave."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.body, server.status, server.cut, server.requests = body, 200, None, 0
        archive = dataclasses.replace(
            _catalogue.VOSK,
            url=f"http://127.0.0.1:{server.server_port}/model.zip",
            size=len(body),
            checksum=hashlib.sha256(body).hexdigest(),
        )
        monkeypatch.setattr(_catalogue, "VOSK", archive)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("TALLTALE_OFFLINE", raising=False)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
