import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from agents.errors import ModelError
from agents.models import small
from agents.models.download import HubFile, fetch, pinned_files
from agents.models.local import catalog

DATA = bytes(range(256)) * 2000
FILE = HubFile("owner/model", "weights.bin")


class Hub(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self.server.asked.append((self.command, self.headers["Range"]))
        start = int((self.headers["Range"] or "bytes=0-")[6:-1])
        self.send_response(self.server.status or (206 if start else 200))
        self.send_header("Content-Length", str(len(DATA) - start))
        self.send_header("ETag", f'"{hashlib.sha256(DATA).hexdigest()}"')
        self.end_headers()
        return start

    def do_GET(self):
        self.wfile.write(self.server.data[self.do_HEAD() :][: self.server.most])


@pytest.fixture
def hub(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.asked, server.data, server.most, server.status = [], DATA, None, None
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("REDRAFT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    yield server
    server.shutdown()
    server.server_close()


def test_many_callers_share_one_download_and_later_ones_use_no_network(hub, heard):
    with ThreadPoolExecutor(3) as pool:
        paths = list(pool.map(lambda _: fetch(FILE, "the model", heard.notice), range(3)))
    assert fetch(FILE, "the model", heard.notice).read_bytes() == DATA and len(set(paths)) == 1
    assert [method for method, _ in hub.asked] == ["HEAD", "GET"]
    assert any(share and share < 1 for share in heard.shares) and 1 in heard.shares


def test_an_interrupted_download_leaves_no_file_and_goes_on_where_it_stopped(hub, heard):
    hub.most = 100_000
    with pytest.raises(ModelError, match="goes on where it stopped"):
        fetch(FILE, "the model", heard.notice)
    assert not FILE.path.exists()
    hub.most = None
    assert fetch(FILE, "the model", heard.notice).read_bytes() == DATA
    assert hub.asked[-1] == ("GET", "bytes=300000-")


def test_a_damaged_download_is_discarded(hub, heard):
    hub.data = DATA[::-1]
    with pytest.raises(ModelError, match="damaged"):
        fetch(FILE, "the model", heard.notice)
    hub.data = DATA
    assert fetch(FILE, "the model", heard.notice).read_bytes() == DATA


@pytest.mark.parametrize("name", ["local/owner/repo/model.gguf", "local/smollm2-1.7b"])
@pytest.mark.parametrize("short_of", ["disk space", "memory"])
def test_disk_and_memory_are_checked_before_a_download(hub, heard, monkeypatch, name, short_of):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1e12 if short_of == "memory" else 1000))
    monkeypatch.setattr(catalog, "spare_memory", lambda: 1000 if short_of == "memory" else 1e12)
    with pytest.raises(ModelError, match=f"not enough {short_of}"):
        catalog.obtain(name, heard.notice)
    assert "GET" not in [method for method, _ in hub.asked]


def test_the_built_in_models_do_not_ask_a_failing_hub_on_every_call(hub, monkeypatch):
    monkeypatch.setattr(small, "_failures", {})
    hub.status = 503
    for _ in range(3):
        with pytest.raises(ModelError, match="Could not download"):
            small.load()
    assert len(hub.asked) == 1


def test_a_cache_that_cannot_be_made_is_named(hub, heard, tmp_path):
    (tmp_path / "cache").write_text("A file where the folder should be")
    with pytest.raises(ModelError, match="Could not save the model"):
        fetch(FILE, "the model", heard.notice)


def test_a_pinned_file_is_refused_when_the_hub_offers_another(hub, heard):
    with pytest.raises(ModelError, match="damaged"):
        fetch(pinned_files(catalog.TINY.file.repo)[0], "the model", heard.notice)


def test_the_built_in_and_converted_models_are_pinned():
    files = [file for source in (small.ENGLISH, small.ENTAILMENT, small.MULTILINGUAL) for file in source.files]
    assert all(file.sha256 for file in files)
    assert pinned_files(catalog.FALLBACK.file.repo)
