import gzip
import io
import re

import pytest
from reading_files import only_document, only_reason, read, save
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from treepress.transforms.readers.pages import crawls
from treepress.transforms.readers.pages import page as pages

TEXT = "Mayor Wałęsa said that the pier had fallen.\n\nBoats sank in the harbour."
PAGE = (
    "<html><head><title>Pier falls</title><meta property='og:site_name' content='Post'></head>\n"
    "<body><nav><a href='/'>Home</a></nav>\n<article><p>"
    + TEXT.replace("\n\n", "</p>\n<p>")
    + "</p></article></body></html>\n"
)
HTML = PAGE.encode()


def response(path, body=HTML, status="200 OK", **headers):
    fields = {"Content-Type": "text/html"} | {k.replace("_", "-"): v for k, v in headers.items()}
    http = StatusAndHeaders(status, list(fields.items()), protocol="HTTP/1.1")
    return f"https://post.example/{path}", "response", body, {"http_headers": http}


def archive(*records, packed=False):
    writer = WARCWriter(data := io.BytesIO(), gzip=packed)
    writer.write_record(writer.create_warcinfo_record("a.warc", {"software": "test"}))
    for address, kind, body, more in records:
        writer.write_record(
            writer.create_warc_record(address, kind, io.BytesIO(body), len(body), **more)
        )
    return data.getvalue()


def chunked(data):
    return b"%x\r\n%b\r\n0\r\n\r\n" % (len(data), data)


RECORDS = [
    response("robots.txt", b"Disallow: /", Content_Type="text/plain"),
    response("a"),
    response("moved", b"<p>It has moved.</p>", "301 Moved"),
    response("a.png", b"\x89PNG", Content_Type="image/png"),
    response("b", PAGE.encode("iso-8859-2"), Content_Type="text/html; charset=ISO-8859-2"),
    response(
        "c",
        chunked(gzip.compress(PAGE.encode())),
        Transfer_Encoding="chunked",
        Content_Encoding="gzip",
    ),
    ("https://post.example/c", "metadata", b"fetchTimeMs: 3", {}),
]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.warc", archive(*RECORDS)),
        ("crawl", archive(*RECORDS)),
        ("a.warc.gz", archive(*RECORDS, packed=True)),
        ("packed whole.warc.gz", gzip.compress(archive(*RECORDS))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_page_is_a_document_with_its_address(tmp_path, name, content):
    documents, rejects = read(save(tmp_path / name, content))
    assert rejects == []
    assert [d.url for d in documents] == [f"https://post.example/{path}" for path in "abc"]
    assert {(d.doc_id == d.url, d.title, d.outlet, d.text) for d in documents} == {
        (True, "Pier falls", "Post", TEXT)
    }


def test_wet_loses_its_menus(tmp_path):
    lines = f"Pier falls - Post\nHome\nSport\nPier falls\n{TEXT}\nAbout\nContact\n".replace(
        "\n\n", "\n"
    )
    wet = archive(
        (
            "https://post.example/a",
            "conversion",
            lines.encode(),
            {"warc_content_type": "text/plain"},
        )
    )
    found = only_document(tmp_path / "a.warc.wet.gz", gzip.compress(wet))
    assert (found.url, found.title, found.text) == ("https://post.example/a", "Pier falls", TEXT)


@pytest.mark.parametrize("packed", [False, True])
def test_a_crawl_that_is_cut_short_says_so_and_keeps_its_whole_pages(tmp_path, packed):
    picture = response("a.png", bytes(2 << 20), Content_Type="image/png")
    content = archive(response("a"), picture, response("b"), packed=packed)[:-60]
    documents, (reject,) = read(save(tmp_path / ("a.warc" + ".gz" * packed), content))
    assert [(d.url, d.text) for d in documents] == [("https://post.example/a", TEXT)]
    assert "cut short" in reject.reason


def test_a_wrong_length_loses_no_page(tmp_path):
    content = archive(
        response("a"), response("b", PAGE.replace("Home", "@").encode()), response("c")
    )
    documents, rejects = read(
        save(tmp_path / "a.warc", content.replace(b">@<", b">Our home page<"))
    )
    assert ([d.text for d in documents], rejects) == ([TEXT] * 3, [])


def test_one_bad_page_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(crawls, "MAX_PAGE_BYTES", 1 << 20)
    bomb = response("big", gzip.compress(b" " * (2 << 20)), Content_Encoding="gzip")
    unknown = response("br", b"\x1b\x03\x8f", Content_Encoding="br")
    (document,), rejects = read(save(tmp_path / "a.warc", archive(bomb, unknown, response("a"))))
    assert document.text == TEXT
    assert ["limit of 1 MiB" in rejects[0].reason, "'br'" in rejects[1].reason] == [True, True]


def test_an_unforeseen_error_on_a_page_is_a_reject(tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "drop_furniture", lambda tree: {}["body"])
    assert "a fault in treepress (KeyError" in only_reason(
        tmp_path / "a.warc", archive(response("a"))
    )


def test_a_file_with_no_pages_says_why(tmp_path):
    assert "no web page among its 1 records" in only_reason(tmp_path / "a.warc", archive())
    assert "is not WARC" in only_reason(
        tmp_path / "a.warc", "The pier fell into the sea on Sunday night.\n"
    )


@pytest.mark.parametrize(
    "record",
    [
        response("a"),
        response("a", HTML.replace(b"\n", b"\r\n")),
        ("https://post.example/a", "conversion", f"{TEXT}\n".encode(), {}),
    ],
)
def test_a_crawl_may_have_lost_its_last_line_ends_but_no_words(tmp_path, record):
    whole = archive(record)
    for content in (whole.rstrip(), whole.rstrip() + b"\n", whole.replace(b"\r", b"").rstrip()):
        assert only_document(tmp_path / "a.warc", content).text == TEXT
    assert "cut short" in only_reason(tmp_path / "a.warc", whole.rstrip()[:-9])


@pytest.mark.parametrize("error", [-30, -1, 3, 200, 10**6])
@pytest.mark.parametrize("place", [1, 2, 3])
def test_packed_and_chunked_pages_outlast_a_wrong_length(tmp_path, error, place):
    packed = response("b", gzip.compress(HTML + b"\r\n" * 9, 0), Content_Encoding="gzip")
    pieces = re.split(
        rb"(?<=Content-Length: )(\d+)", archive(response("a"), packed, RECORDS[5], RECORDS[6])
    )
    pieces[2 * place + 1] = b"%d" % (int(pieces[2 * place + 1]) + error)
    documents, rejects = read(save(tmp_path / "a.warc", b"".join(pieces)))
    assert ([d.text for d in documents], rejects) == ([TEXT] * 3, [])


def test_chunks_that_a_change_of_line_ends_has_spoilt_are_refused(tmp_path):
    content = archive(response("a", chunked(HTML), Transfer_Encoding="chunked"))
    assert "chunks" in only_reason(tmp_path / "a.warc", content.replace(b"\r", b""))
