"""Each limit names itself, and costs only what passes it."""

import csv
import gzip
import io
import tracemalloc
import zipfile
import zlib

import docx
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from reading_files import only_reason, read, save

from treepress.transforms.readers import documents
from treepress.transforms.readers.mail import messages
from treepress.transforms.readers.office import pdf_pages as pages
from treepress.transforms.readers.office import word
from treepress.transforms.readers.sources import limits
from treepress.transforms.readers.sources.limits import MIB
from treepress.transforms.readers.tables import parquet_rows

LONG = "The pier fell. " * 150_000


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.srt", "a.rss", "a.html"])
def test_a_file_that_unpacks_past_its_limit_is_not_read_to_the_end(tmp_path, monkeypatch, name):
    for kind in ("TEXT", "PAGE", "FEED"):
        monkeypatch.setattr(documents, f"MAX_{kind}_BYTES", 2 * MIB)
    packed = gzip.compress(LONG.encode(), 1) * 30
    only_reason(tmp_path / f"{name}.gz", packed)
    tracemalloc.start()
    reason = only_reason(tmp_path / f"{name}.gz", packed)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "over the limit of 2 MiB" in reason
    assert peak < 10 * MIB


@pytest.mark.parametrize("part_bytes", [MIB // 2, 16 * MIB])
def test_the_rows_after_an_oversize_row_are_read(tmp_path, monkeypatch, part_bytes):
    monkeypatch.setattr(limits, "MAX_ROW_BYTES", MIB)
    texts = ["It shut.", LONG, "It opened."]
    tables = {"a.csv": "text\n{}\n{}\n{}\n", "a.jsonl": "\n" + '{{"text": "{}"}}\n' * 3}
    for name, table in tables.items():
        found, (reject,) = read(save(tmp_path / name, table.format(*texts)), part_bytes=part_bytes)
        assert [(d.doc_id, d.text) for d in found] == [
            (f"{name}#1", texts[0]),
            (f"{name}#3", texts[2]),
        ]
        assert reject.reason == "line 3: it is over the limit of 1 MiB; split it"


def test_a_huge_string_in_json_is_refused_before_it_is_decoded(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROW_BYTES", MIB)
    assert "over the limit of 1 MiB" in only_reason(tmp_path / "a.json", f'[{{"text": "{LONG}"}}]')


def test_the_lines_of_an_oversize_cell_do_not_pass_for_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_CHARACTERS", 200_000)
    usual = csv.field_size_limit(1000)
    table = 'id,text\n1,"' + "It fell, too.\n" * 20_000 + '"\n2,It opened.\n'
    try:
        (found,), (reject,) = read(save(tmp_path / "a.csv", table))
    finally:
        csv.field_size_limit(usual)
    assert found.doc_id == "2"
    assert "line 2: a cell that runs to line 20002 is over the limit of 200,000" in reject.reason


def test_the_limit_on_lines_above_a_header_names_itself(tmp_path):
    reason = only_reason(tmp_path / "a.csv", "Cuttings\n" * 150 + "id,text\n1,It shut.\n")
    assert "line 151, past the limit of 100 lines" in reason


def test_one_oversize_story_or_message_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_CHARACTERS", MIB)
    monkeypatch.setattr(messages, "MAX_MESSAGE_BYTES", MIB)
    forms = {"a.sgml": "<DOC><TEXT>{}</TEXT></DOC>\n", "a.mbox": "From - 9:00\nTo: a\n\n{}\n\n"}
    for name, form in forms.items():
        (found,), (reject,) = read(
            save(tmp_path / name, form.format(LONG) + form.format("It shut."))
        )
        assert (found.text, "over the limit of 1" in reject.reason) == ("It shut.", True)


def test_a_word_file_is_measured_before_it_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(word, "MAX_TEXT_BYTES", MIB)
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", LONG)
    assert "XML is over the limit of 1 MiB" in only_reason(tmp_path / "a.docx", data.getvalue())


def test_the_limits_on_nesting_name_themselves(tmp_path):
    assert "limit of 2,048 levels" in only_reason(tmp_path / "a.html", "<div>" * 3000 + "It shut.")
    mail = "".join(f"Content-Type: multipart/mixed; boundary={n}x\n\n--{n}x\n" for n in range(1200))
    assert "nested past the limit" in only_reason(tmp_path / "a.eml", mail)
    assert "limit of about 1,000 levels" in only_reason(tmp_path / "a.json", "[" * 100_000)


def test_a_word_file_of_countless_tags_is_not_parsed(tmp_path, monkeypatch):
    monkeypatch.setattr(word, "MAX_TAGS", 1000)
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", "<w:p/>" * 1001)
    assert "limit of 1,000 tags" in only_reason(tmp_path / "a.docx", data.getvalue())


def test_a_word_file_costs_nothing_for_what_it_embeds(tmp_path):
    document = docx.Document()
    document.add_paragraph("It shut.")
    thumbnail = next(p for p in document.part.package.parts if p.partname.ext == "jpeg")
    thumbnail._blob = bytes(40 * MIB)
    document.save(tmp_path / "a.docx")
    read(tmp_path / "a.docx")
    tracemalloc.start()
    (found,), _ = read(tmp_path / "a.docx")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (found.text, peak < 20 * MIB) == ("It shut.", True)


def packed_pdf(content, times=1, copies=1):
    for _ in range(times):
        content = zlib.compress(content, 1)
    head = b"<</Length %d/Filter[%b]>>" % (len(content), b"/FlateDecode" * times)
    streams = b" ".join(b"%d 0 R" % (4 + number) for number in range(copies))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents[%b]"
        b"/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>>>>>" % streams,
        *[b"%bstream\n%b\nendstream" % (head, content)] * copies,
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF"


def test_a_pdf_is_measured_as_it_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "MAX_PAGE_BYTES", MIB)
    monkeypatch.setattr(pages, "MAX_FILE_BYTES", 2 * MIB)
    monkeypatch.setattr(pages, "MAX_PAGE_LETTERS", 1000)
    path, shown = tmp_path / "a.pdf", b"BT /F 10 Tf 50 700 Td (%b) Tj ET"
    (found,), _ = read(save(path, packed_pdf(shown % b"It shut.", times=2)))
    assert found.text == "It shut."
    for times in (1, 2):
        assert "over the limit of 1 MiB" in only_reason(path, packed_pdf(b" " * 2 * MIB, times))
    assert "over the limit of 2 MiB" in only_reason(path, packed_pdf(b" " * MIB, copies=3))
    assert "limit of 1,000 letters" in only_reason(path, packed_pdf(shown % (b"a" * 1001)))


def test_a_row_group_that_unpacks_past_its_limit_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet_rows, "MAX_PACKED_GROUP_BYTES", MIB)
    rows = pa.table({"text": [LONG, "It fell.", "It shut."]})
    pq.write_table(rows, tmp_path / "a.parquet", row_group_size=2, compression="zstd")
    (found,), (reject,) = read(tmp_path / "a.parquet")
    assert (found.doc_id, found.text) == ("a.parquet#3", "It shut.")
    assert reject.reason.startswith("rows 1 to 2:") and "limit of 1 MiB" in reject.reason


def test_a_long_value_that_many_rows_share_is_not_copied_for_all_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet_rows, "_BATCH_BYTES", MIB)
    monkeypatch.setattr(limits, "MAX_DOCUMENT_CHARACTERS", 1000)
    texts = pa.DictionaryArray.from_arrays([0] * 100, [LONG[: MIB // 2]])
    pq.write_table(pa.table({"text": texts}), tmp_path / "a.parquet", store_schema=False)
    tracemalloc.start()
    _, rejects = read(tmp_path / "a.parquet")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (len(rejects), peak < 10 * MIB) == (100, True)
