import hashlib
import io
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd
import pytest

from stslib import StsError
from stslib.corpora import sources

BODY = b"Owls hunt.\tOwls sleep.\n" * 500


def archive():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        member = tarfile.TarInfo("stsbenchmark/sts-dev.csv")
        member.size = len(BODY)
        tar.addfile(member, io.BytesIO(BODY))
    return packed.getvalue()


FILES = {"sts/pairs.txt": BODY, "stsbenchmark.tar.gz": archive()}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        body, fault = FILES[self.path[1:]], self.server.fault
        self.send_response(404 if fault == "absent" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write({"cut off": body[:100], "corrupt": body[::-1]}.get(fault, body))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.requests, httpd.fault, httpd.address = 0, None, f"http://127.0.0.1:{httpd.server_port}"
        listed = {name: (f"{httpd.address}/{name}", hashlib.sha256(body).hexdigest()) for name, body in FILES.items()}
        monkeypatch.setattr(sources, "downloads", lambda: pd.DataFrame(listed, index=["address", "sha256"]).T)
        monkeypatch.delenv("STSLIB_DATA", raising=False)
        monkeypatch.setenv("STSLIB_CACHE", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        yield httpd
        httpd.shutdown()


@pytest.mark.parametrize("name", ["sts/pairs.txt", "stsbenchmark/sts-dev.csv"])
def test_a_file_is_downloaded_once(server, tmp_path, name):
    assert sources.fetch(name) == sources.fetch(name) == tmp_path / "data" / name
    assert sources.fetch(name).read_bytes() == BODY
    assert server.requests == 1


@pytest.mark.parametrize("fault", ["cut off", "corrupt", "absent"])
def test_a_failed_download_is_explained_and_leaves_nothing(server, tmp_path, fault):
    server.fault = fault
    with pytest.raises(StsError) as caught:
        sources.fetch("sts/pairs.txt")
    for part in ("sts/pairs.txt", f"{server.address}/sts/pairs.txt", str(tmp_path / "data")):
        assert part in str(caught.value)
    assert ("checksum" in str(caught.value)) == (fault == "corrupt")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    server.fault = None
    assert sources.fetch("sts/pairs.txt").read_bytes() == BODY


def test_a_given_folder_is_never_written_to(server, tmp_path, monkeypatch):
    monkeypatch.setenv("STSLIB_DATA", str(tmp_path / "mine"))
    with pytest.raises(StsError, match=f"sts/pairs.txt is not in {tmp_path / 'mine'}.*{server.address}"):
        sources.fetch("sts/pairs.txt")
    assert server.requests == 0
    assert not list(tmp_path.iterdir())


@pytest.mark.usefixtures("corpus")
def test_the_listed_checksums_are_those_of_the_corpus():
    for name, sha256 in sources.downloads()["sha256"].drop(sources.ARCHIVES.values()).items():
        assert hashlib.sha256(sources.fetch(name).read_bytes()).hexdigest() == sha256, name
