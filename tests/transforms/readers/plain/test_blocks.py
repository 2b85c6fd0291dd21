"""The blocks of plain text, which are the same in a file, a cell and Markdown."""

import json

import pytest
from reading_files import kinds, only_document

LEAD, END = "Run this on each server:", "It takes a minute."
FENCE = '```make\nall: a.o\n\tcc <b>a</b> &amp; "b"  -o\n\n\n# Done. Really.\n```'
TABLE = "| Age | Dose |\n|:--|--:|\n| Under 12 | 125<br>mg |"


def forms(tmp_path, text):
    contents = {"a.txt": text, "a.md": text, "a.jsonl": json.dumps({"text": text})}
    return [only_document(tmp_path / name, content) for name, content in contents.items()]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("kind", "written"),
    [
        ("code", FENCE),
        ("code", "~~~\nls  -l\n~~~"),
        ("code", "````md\n```\nls\n```\n````"),
        ("table", TABLE),
        ("table", "Age | Dose\n--- | ---\nAdult | 500 mg"),
    ],
)
def test_code_and_tables_stay_as_written(tmp_path, kind, written, line_end):
    text = f"{LEAD}\n\n{written}\n\n{END}\n".replace("\n", line_end)
    for document in forms(tmp_path, text):
        assert kinds(document) == [("paragraph", LEAD), (kind, written), ("paragraph", END)]


@pytest.mark.parametrize("code", ["pip install tidegauge", "if x[0]:\n\n    f(x)", "$ make All."])
def test_indented_code_is_code(tmp_path, code):
    indented = "\n".join(f"    {line}".rstrip() for line in code.split("\n"))
    for document in forms(tmp_path, f"{LEAD}\n\n{indented}\n\n{END}"):
        assert kinds(document)[1:] == [("code", code), ("paragraph", END)]


def test_columns_that_spaces_line_up_are_a_table(tmp_path):
    table = "Port      Boats\n--------  -----\nKelmouth  12\nSorrel    3"
    assert kinds(only_document(tmp_path / "a.txt", f"{END}\n\n{table}"))[1] == ("table", table)


def test_code_has_no_language(tmp_path):
    code = (
        "```\n" + "Der Hafen ist seit Freitag geschlossen, und niemand darf hinein.\n" * 9 + "```"
    )
    for text in code, f"{LEAD}\n{code}":
        assert {document.text[-len(code) :] for document in forms(tmp_path, text)} == {code}


def test_plain_text_names_its_headings_items_and_captions(tmp_path):
    text = (
        f"{END}\n\n2. Next steps\n\nWe need:\n1. Boats\n2. Nets\n(a) Rope is short.\n\n"
        "## costs\nFigure 1: Costs by port."
    )
    assert kinds(only_document(tmp_path / "a.txt", text))[1:] == [
        ("heading", "Next steps"),
        ("paragraph", "We need:"),
        *[("item", "Boats"), ("item", "Nets"), ("item", "(a) Rope is short.")],
        ("heading", "costs"),
        ("caption", "Figure 1: Costs by port."),
    ]


@pytest.mark.parametrize(
    "first", ["Do not take this medicine with alcohol", "Keep Away From Children", "Side effects"]
)
def test_a_cells_first_line_stays_in_its_text(tmp_path, first):
    found = only_document(tmp_path / "a.jsonl", json.dumps({"text": f"{first}\n{END}"}))
    assert (found.title, found.text) == (None, f"{first}\n\n{END}")


@pytest.mark.parametrize("head", ["Title: Pier falls", "Pier falls\n3 March 2025"])
def test_a_label_or_a_date_makes_a_cells_first_line_its_title(tmp_path, head):
    found = only_document(tmp_path / "a.jsonl", json.dumps({"text": f"{head}\n{END}"}))
    assert (found.title, found.text) == ("Pier falls", END)


@pytest.mark.parametrize("marks", [("00:01  ", "00:04  ", "00:09  "), ("ANN  ", "TOM  ", "ANN  ")])
def test_speech_that_is_lined_up_is_no_table(tmp_path, marks):
    text = "\n".join(mark + END for mark in marks)
    assert "table" not in dict(kinds(only_document(tmp_path / "a.txt", text)))


def test_a_wrapped_reference_to_a_clause_opens_no_item(tmp_path):
    text = "(a) A grant under subsection\n(b) is paid in May.\n(b) Grants are small."
    assert [words for _, words in kinds(only_document(tmp_path / "a.txt", text))] == [
        "(a) A grant under subsection (b) is paid in May.",
        "(b) Grants are small.",
    ]
