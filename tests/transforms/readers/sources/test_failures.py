import bz2
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import aiohttp
import fsspec
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from reading_files import read

TEXT = "The harbour closed on Friday."


class Statuses(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(int(self.path[1:4]))
        self.end_headers()
        self.wfile.write(TEXT.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    with HTTPServer(("127.0.0.1", 0), Statuses) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("status", [401, 403, 410, 451])
def test_a_page_that_is_refused_is_a_reject(site, status):
    (document,), (reject,) = read(f"{site}/200/std::map.txt", f"{site}/{status}.txt")
    assert (document.text, reject.reason) == (TEXT, f"the file cannot be opened (HTTP {status})")


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_server_in_trouble_is_an_outage(site, status):
    with pytest.raises(aiohttp.ClientResponseError):
        read(f"{site}/{status}.txt")


def parquet():
    content = pa.BufferOutputStream()
    pq.write_table(pa.table({"text": [TEXT]}), content)
    return content.getvalue().to_pybytes()


@pytest.mark.parametrize("name", ["a.txt.bz2", "a.parquet"])
def test_a_corrupt_remote_file_is_a_reject(tmp_path, name):
    whole = bz2.compress(TEXT.encode()) if name.endswith("bz2") else parquet()
    store = fsspec.filesystem("memory")
    store.pipe_file(f"{tmp_path}/{name}", whole[:4] + b"\xff" * 12 + whole[16:])
    store.pipe_file(f"{tmp_path}/b.txt", TEXT.encode())
    (document,), (reject,) = read(f"memory://{tmp_path}")
    assert (document.doc_id, reject.doc_id, "damaged" in reject.reason) == ("b.txt", name, True)
