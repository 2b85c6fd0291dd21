"""Every format reads the same however it was saved, and no bytes are misread in silence."""

import json

import pytest
from reading_files import only_document, only_reason, read, save

from treepress.transforms.readers.tables import rows

FIRST, SECOND = "O’Toole’s café was shut by the storm.", "It cost £5 million to mend."
BOTH = f"{FIRST}\n\n{SECOND}"
MAIL = f"From: jo@a.example\nSubject: Café\nContent-Type: text/plain; charset=utf-8\n\n{BOTH}\n"
PAGE = f'<html><head><meta charset="utf-8"></head>\n<body><p>{FIRST}</p>\n<p>{SECOND}</p></body>'


def warc(kind, content_type, block):
    return (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: <https://a.example/>\r\n"
        f"Content-Type: {content_type}\r\nContent-Length: {len(block.encode())}\r\n\r\n"
        f"{block}\r\n\r\n"
    )


SOURCES = {
    "txt": f"{FIRST}\n\n{SECOND}\n",
    "md": f"{FIRST}\n\n{SECOND}\n",
    "html": PAGE,
    "sgml": f"<DOC>\n<TEXT>\n<P>{FIRST}</P>\n<P>{SECOND}</P>\n</TEXT>\n</DOC>\n",
    "csv": f'id,text\n1,"{FIRST}\n\n{SECOND}"\n',
    "tsv": f'id\ttext\n1\t"{FIRST}\n\n{SECOND}"\n',
    "jsonl": json.dumps({"text": [FIRST, SECOND]}, ensure_ascii=False) + "\n",
    "json": json.dumps([{"text": [FIRST, SECOND]}], ensure_ascii=False, indent=1),
    "rss": '<?xml version="1.0" encoding="utf-8"?>\n<rss><channel><item>\n'
    f"<description>{FIRST}\n\n{SECOND}</description></item></channel></rss>\n",
    "eml": MAIL,
    "mbox": f"From jo@a.example Mon Mar  3 09:00:00 2025\n{MAIL}",
    "srt": f"1\n00:00:01,000 --> 00:00:02,000\n{FIRST}\n\n"
    f"2\n00:00:09,000 --> 00:00:10,000\n{SECOND}\n",
    "vtt": f"WEBVTT\n\n00:01.000 --> 00:02.000\n{FIRST}\n\n00:09.000 --> 00:10.000\n{SECOND}\n",
    "warc": warc("response", "application/http", f"HTTP/1.1 200 OK\r\nServer: a\r\n\r\n{PAGE}"),
    "wet": warc("conversion", "text/plain", f"Café\n{FIRST}\n{SECOND}\n"),
}


def saved_every_way(source):
    yield source.encode()
    for end in ("\n", "\r\n", "\r"):
        yield source.replace("\r\n", "\n").replace("\n", end).encode()
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"):
        yield source.encode(encoding)


@pytest.mark.parametrize("suffix", SOURCES)
def test_line_ends_marks_encodings_and_capitals_change_nothing(tmp_path, suffix):
    names = [f"a.{suffix}", f"A.{suffix.upper()}"]
    if suffix not in ("csv", "tsv", "jsonl", "json"):
        names.append("no suffix")
    for content in saved_every_way(SOURCES[suffix]):
        for name in names:
            assert only_document(tmp_path / name, content).text == f"{FIRST}\n\n{SECOND}", content


@pytest.mark.parametrize(
    "text",
    [
        "O’Toole left.",
        "“Yes,” said JOSÉ’S son.",
        "It cost £5…",
        "Café",
        "€5 – or less",
        "Don’t go",
        "Muñoz won.",
        "½ a mile",
        "Obama’s agenda failed.",
        "Dennis Schröder scored.",
    ],
)
def test_a_short_windows_file(tmp_path, text):
    assert only_document(tmp_path / "a.txt", text.encode("cp1252")).text == text


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
@pytest.mark.parametrize("bad", [0, 2])
def test_one_windows_row_spoils_no_other(tmp_path, name, bad):
    line = f"{FIRST}\n" if name == "a.csv" else f'{{"text": "{FIRST}"}}\n'
    lines = [line.encode("cp1252" if number == bad else "utf-8") for number in range(3)]
    documents, (reject,) = read(
        save(tmp_path / name, b"text\n" * (name == "a.csv") + b"".join(lines))
    )
    assert [document.text for document in documents] == [FIRST, FIRST]
    assert reject.reason.startswith(f"line {bad + 1 + (name == 'a.csv')}: it is not valid utf-8")
    assert "--encoding" in reject.reason


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_utf8_far_below_windows_rows_is_not_misread(tmp_path, monkeypatch, name):
    monkeypatch.setattr(rows, "HEAD_BYTES", 40)
    line = f"{FIRST}\n" if name == "a.csv" else f'{{"text": "{FIRST}"}}\n'
    content = b"text\n" * (name == "a.csv") + line.encode("cp1252") + line.encode()
    (document,), (reject,) = read(save(tmp_path / name, content))
    assert (document.text, "it is in UTF-8" in reject.reason) == (FIRST, True)


def test_text_in_two_encodings_is_refused_with_the_place(tmp_path):
    reason = only_reason(tmp_path / "a.txt", f"{FIRST}\n".encode() + SECOND.encode("cp1252"))
    assert reason == "line 2: byte 51 is not valid utf-8; name the file's encoding with --encoding"


def test_a_stray_byte_in_a_page_spoils_nothing_else(tmp_path):
    page = PAGE.encode().replace(b"</head>", b"<!-- \xa9 Post --></head>")
    assert only_document(tmp_path / "a.html", page).text == f"{FIRST}\n\n{SECOND}"


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1252", "utf-8"])
def test_a_macintosh_csv(tmp_path, encoding):
    texts = ["“We will rebuild,” the mayor’s office said.", "The café in Zürich shut.\n\nIt’s sad."]
    table = "id,text\r" + "".join(f'{n},"{text}"\r' for n, text in enumerate(texts))
    documents, rejects = read(save(tmp_path / "a.csv", table.encode(encoding)))
    assert ([document.text for document in documents], rejects) == (texts, [])


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("mac-roman", "“It’s the town’s loss,” the café’s owner said — and it wasn’t the first."),
        ("cp1250", "Paweł Wałęski drove from Łódź to Częstochowa on Monday."),
        ("cp850", "José Muñoz sold the café in Köln, and opened a crêpe stall in Zürich."),
    ],
)
def test_a_table_in_another_old_encoding_refuses_only_its_stray_row(
    tmp_path, monkeypatch, encoding, text
):
    table = f'text\n"{text}"\n'.encode(encoding)
    monkeypatch.setattr(rows, "HEAD_BYTES", len(table))
    (document,), (reject,) = read(save(tmp_path / "a.csv", table + FIRST.encode()))
    assert (document.text, "it is in UTF-8" in reject.reason) == (text, True)
