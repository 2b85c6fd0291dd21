import pytest
from reading_files import only_document, only_reason


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "notes"])
@pytest.mark.parametrize(
    ("source", "kind"),
    [
        (r"{\rtf1\ansi It shut.\par}", "word processor"),
        ("% Draft 2\n\n\\documentclass[a4paper]{article}\nIt shut.", "LaTeX"),
        ("\\section{Results}\nIt shut.", "LaTeX"),
        ("BEGIN:VCALENDAR\r\nSUMMARY:It shut.", "calendar"),
        ("begin:vcard\r\nNOTE:It shut.", "address book"),
    ],
)
def test_markup_that_is_not_read_is_refused_under_any_name(tmp_path, name, source, kind):
    for encoding in ("utf-8", "utf-16"):
        assert kind in only_reason(tmp_path / name, source.encode(encoding))


@pytest.mark.parametrize("name", ["a.html.part", "Unconfirmed 7.crdownload", "a.txt.download"])
def test_an_unfinished_download_is_read_only_on_request(tmp_path, name):
    assert "unfinished download" in only_reason(tmp_path / name, "It shut.")
    assert only_document(tmp_path / name, "It shut.", format="text").text == "It shut."


def test_prose_about_markup_is_prose(tmp_path):
    text = r"Open the file with \documentclass, and not with {\rtf1."
    assert only_document(tmp_path / "a.txt", text).text == text
