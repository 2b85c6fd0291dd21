"""Each limit names itself, and costs only what passes it."""

import csv
import gzip
import io
import tracemalloc
import zipfile

import pytest
from reading_files import only_reason, read, save

from treepress.transforms.readers import documents, limits, word
from treepress.transforms.readers.limits import MIB
from treepress.transforms.readers.mail import messages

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
