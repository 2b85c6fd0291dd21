import bz2
import datetime
import gzip
import json
import lzma
import random
import subprocess
import sys
import textwrap

import pytest
import zstandard
from reading_files import only_document, only_reason, read, save

from treepress.transforms.readers.documents import read_plain
from treepress.transforms.readers.sources import limits

HEAD = ["Storm closes Kelmouth harbour", "Monday, March 3, 2025"]
BODY = [
    "A powerful storm closed the harbour on Sunday night and cut power to 12,000 homes, the Arden "
    "Coast Guard said. Winds tore the roof off the café, and the mayor’s office put the damage to "
    "the well-known pier at £5 million.",
    "Crews rescued nine fishermen.",
    "Northline Ferries, the only operator on the route, has suspended all sailings to the Sorrel "
    "Islands until further notice.",
]
CLEAN = "\n\n".join(HEAD + BODY) + "\n"


def wrapped(width, between="\n\n", indent=""):
    return between.join(textwrap.fill(p, width, initial_indent=indent) for p in HEAD + BODY)


VARIANTS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "a paragraph a line": "\n".join(HEAD + BODY),
    "trailing spaces": CLEAN.replace("\n", "  \n"),
    "leading blank lines": "\n\n" + CLEAN,
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "colour codes": CLEAN.replace("storm", "\x1b[31mstorm\x1b[0m"),
    "underlined title": CLEAN.replace("harbour\n", "harbour\n=======\n", 1),
    "labelled head": "Title: Storm closes Kelmouth harbour\nDate: 2025-03-03\n" + "\n".join(BODY),
    "date first": "\n\n".join(["3 March 2025, 14:05 GMT", HEAD[0], *BODY]),
    "byline": "\n\n".join([HEAD[0], "By our coast reporter | Mar. 3, 2025", *BODY]),
    "date run into the prose": f"{HEAD[0]}\n\n{HEAD[1]} " + "\n\n".join(BODY),
    **{f"wrapped at {width}": wrapped(width) for width in (40, 60, 72, 80, 100)},
    "wrapped with no blank lines": wrapped(72, "\n"),
    **{f"double-spaced at {n}": wrapped(n).replace("\n", "\n\n") for n in (40, 72)},
    "double-spaced with indents": wrapped(72, "\n", "    ").replace("\n", "\n\n"),
    "quoted": textwrap.indent(wrapped(60), "> ", bool),
    "wrapped with indents": wrapped(72, "\n", "    "),
    **{name: CLEAN.encode(name) for name in ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"]},
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_way_of_saving_an_article_gives_the_same_document(tmp_path, variant):
    document = only_document(tmp_path / "a.txt", VARIANTS[variant])
    assert (document.title, document.date) == (HEAD[0], datetime.date(2025, 3, 3))
    assert document.text == "\n\n".join(BODY)


@pytest.mark.parametrize(
    ("suffix", "module"),
    [("gz", gzip), ("GZ", gzip), ("bz2", bz2), ("xz", lzma), ("zst", zstandard)],
)
def test_compressed_files_are_unpacked_and_damaged_ones_rejected(tmp_path, suffix, module):
    packed = module.compress(CLEAN.encode())
    assert only_document(tmp_path / f"a.txt.{suffix}", packed).text == "\n\n".join(BODY)
    assert "the file" in only_reason(tmp_path / f"a.txt.{suffix}", packed[:-30])
    assert "the file" in only_reason(tmp_path / f"a.txt.{suffix}", CLEAN)


def test_a_long_zstd_file_that_is_cut_short_does_not_pass_for_whole(tmp_path):
    text = " ".join(f"The harbour was closed for {number} days." for number in range(20_000))
    packed = zstandard.compress(text.encode())
    assert "cut short" in only_reason(tmp_path / "a.txt.zst", packed[:-30])


@pytest.mark.parametrize(
    "first",
    [
        "The harbour closed on Friday.",
        "The harbour was closed on Friday after a storm",
        "Ferries will not run today, the operator said",
        '"Who will pay for all of this?"',
        "Why did the pier fall into the sea?",
        "Dear residents,",
        "Officials have flown to the U.S.",
        "Prices doubled. Nobody knows why",
        "Prices doubled. 3 shops shut",
        "Do not take this medicine with alcohol",
    ],
)
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_first_line_of_prose_is_kept(first, between):
    article = read_plain(first + between + BODY[0])
    assert article.title is None
    assert article.text.startswith(first)


@pytest.mark.parametrize(
    "head",
    [
        "Storm closes harbour",
        "The night the pier fell",
        "Who Will Pay For The Pier?",
        "Ferry maker moves to the U.S.\nMarch 3, 2025",
        "Mayor is sworn in\nMarch 3, 2025",
    ],
)
def test_a_headline_is_never_glued_to_the_first_sentence(head):
    article = read_plain(f"{head}\n{BODY[0]}")
    assert (article.title, article.text) == (head.split("\n")[0], BODY[0])


@pytest.mark.parametrize("text", ["Storm closes harbour", "March 3, 2025"])
def test_a_lone_line_is_the_text(text):
    assert read_plain(text).text == text


@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        ("It shut on\nMarch 3, 2025.", ["It shut on March 3, 2025."]),
        ("They asked Dr.\nMarsh to come.", ["They asked Dr. Marsh to come."]),
        ("It shut.\nWhat next\nFerries wait.", ["It shut.", "What next", "Ferries wait."]),
        (
            "so we went down to see\nyes\nit had gone",
            ["so we went down to see", "yes", "it had gone"],
        ),
        ("so we went down\nto see the pier\nfall", ["so we went down to see the pier fall"]),
        ("We need:\n- boats\n- a new\n  pier", ["We need:", "boats", "a new pier"]),
        ("The toll rose to\n12. It may rise again.", ["The toll rose to 12. It may rise again."]),
    ],
)
def test_only_wrapped_lines_are_joined(text, paragraphs):
    assert read_plain(text).text.split("\n\n") == paragraphs


def test_sentence_per_line_keeps_every_line(tmp_path):
    lines = "Storm closes harbour\nMarch 3, 2025\n\nLe port a rouvert après la tempête.\nok\nok"
    document = only_document(tmp_path / "a.txt", lines, sentence_per_line=True)
    assert (document.text, document.title, document.date) == (lines, None, None)


@pytest.mark.parametrize(
    "text",
    [
        "Ferries run.",
        "OK",
        "José Muñoz visited São Paulo.",
        "Tour de France: Le Grand Départ nears",
        "Quarterly revenue fell 3% versus analysts' estimates",
        "😀 🎉",
    ],
)
def test_short_english_is_never_taken_for_another_language(tmp_path, text):
    assert only_document(tmp_path / "a.txt", text).text == text


@pytest.mark.parametrize(
    "text",
    [
        "Le port a rouvert mercredi après la tempête.",
        "Der Hafen ist seit Freitag geschlossen.",
        "EL PUERTO VOLVIÓ A ABRIR EL MIÉRCOLES DESPUÉS DE LA TORMENTA",
        "Порт снова открылся в среду.",
        "港口于周三重新开放。",
    ],
)
def test_other_languages_are_rejected_unless_asked_for(tmp_path, text):
    assert "not English" in only_reason(tmp_path / "a.txt", text)
    assert only_document(tmp_path / "a.txt", text, any_language=True).text == text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \r\n\t\n", "empty"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary (image/png)"),
        ("a", random.Random(1).randbytes(500), "binary"),
        ("a.xlsx", b"PK\3\4", "export it as CSV"),
        ("a.xml", b"<log><item>The harbour closed.</item></log>", "XML, but not newswire"),
        ("a.md", b"> " * 150 + b"The harbour closed.", "limit of 100 levels"),
        ("a.rtf", rb"{\rtf1 The harbour closed.}", "save it as DOCX"),
    ],
)
def test_a_file_with_no_text_is_rejected_with_its_cause(tmp_path, name, content, cause):
    assert cause in only_reason(tmp_path / name, content)


def test_a_named_encoding_is_obeyed(tmp_path):
    text = "The ferry to Łódź is late."
    assert only_document(tmp_path / "a.txt", text.encode("cp1250"), encoding="cp1250").text == text
    reason = only_reason(tmp_path / "a.txt", text.encode("cp1250"), encoding="utf-8")
    assert "byte 13 is not valid utf-8" in reason


def test_a_document_over_the_limit_is_rejected(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_CHARACTERS", 100)
    assert "the limit is 100" in only_reason(tmp_path / "a.txt", CLEAN)


@pytest.mark.parametrize(
    "suffix",
    [
        "txt",
        "md",
        "html",
        "csv",
        "tsv",
        "json",
        "jsonl",
        "parquet",
        "pdf",
        "docx",
        "rss",
        "eml",
        "mbox",
        "srt",
        "warc",
    ],
)
def test_noise_in_any_format_gives_documents_or_rejects(tmp_path, suffix):
    pieces = [*'\n\r\t ,;"{}[]:<>&#-.\0é', "text", "<doc>", "<p>", "<text>", "---\n", "The pier. "]
    pieces += ['{"text":', "text,date\n", "<![", "<!--", "1/2/2020", "\\ud800", "&#x110000;"]
    chance = random.Random(suffix)
    for _ in range(60):
        content = "".join(chance.choices(pieces, k=chance.randint(1, 25)))
        documents, rejects = read(save(tmp_path / f"a.{suffix}", content), any_language=True)
        assert documents or rejects, content
        assert all(document.text.encode().strip() for document in documents)


@pytest.mark.parametrize("mark", "\v\f\x85\u2028\u2029")
def test_sentence_per_line_splits_at_line_ends_alone(tmp_path, mark):
    lines = f"The pier{mark}fell.\r\nIt was old."
    for name, content in {"a.txt": lines, "a.jsonl": json.dumps({"text": lines})}.items():
        document = only_document(tmp_path / name, content, sentence_per_line=True, encoding="utf-8")
        assert document.text == "The pier fell.\nIt was old."


@pytest.mark.parametrize(
    ("content", "kind", "settings"),
    [
        ('{"id": "1", "text": "The pier fell."}\n', "jsonl", {}),
        ('[\n  {\n    "text": "The pier fell."}]', "json", {}),
        ('"ID","Text"\r\n1,The pier fell.\r\n', "csv", {}),
        ("id\tbody\n1\tThe pier fell.\n", "tsv", {"text_column": "body"}),
    ],
)
def test_a_table_with_no_suffix_is_not_taken_for_prose(tmp_path, content, kind, settings):
    assert f"--format {kind}," in only_reason(tmp_path / "part-0", content, **settings)
    document = only_document(tmp_path / "part-0", content, format=kind, **settings)
    assert document.text == "The pier fell."


@pytest.mark.parametrize("text", ["Text, sound and film were lost.", "[Music] It fell.", "Text"])
def test_prose_with_no_suffix_is_not_taken_for_a_table(tmp_path, text):
    assert only_document(tmp_path / "story", text).text == text


@pytest.mark.parametrize("width", [40, 60, 72])
def test_text_in_capitals_is_unwrapped(width):
    assert read_plain(wrapped(width).upper()).text == "\n\n".join(BODY).upper()


def test_unwrapped_lines_in_capitals_stay_apart():
    article = read_plain("\n".join([HEAD[0], *BODY]).upper())
    assert (article.title, article.text) == (HEAD[0].upper(), "\n\n".join(BODY).upper())


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("govern-\nment", "government"),
        ("GOVERN-\nMENT", "GOVERNMENT"),
        ("govern\xad\nment", "government"),
        ("dredg-\ning", "dredging"),
        ("mod-\nernisation", "modernisation"),
        ("well-\nknown", "well-known"),
        ("follow-\nup", "follow-up"),
        ("up-to-\ndate", "up-to-date"),
        ("anti-\nAmerican", "anti-American"),
        ("10-\nyear", "10-year"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("life-boat and life-\nboat", "life-boat and life-boat"),
    ],
)
def test_a_word_that_a_line_end_broke_is_mended(broken, whole):
    assert read_plain(f"They left the {broken} plan.").text == f"They left the {whole} plan."


@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        (
            "> The pier fell\n> on Sunday.\n>\n> Boats sank.",
            ["The pier fell on Sunday.", "Boats sank."],
        ),
        (">> Did it fall?\n> It did.\nI saw it.", ["Did it fall?", "It did.", "I saw it."]),
        ("The doses were\n> 5 mg a day.", ["The doses were > 5 mg a day."]),
        ("We need these.\n\nboats\n\na new pier", ["We need these.", "boats", "a new pier"]),
    ],
)
def test_quote_marks_go_and_short_lines_stay_apart(text, paragraphs):
    assert read_plain(text).text.split("\n\n") == paragraphs


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ('{"text": "The pier fell."}\n', "jsonl"),
        ("Cuttings\nid\ttext\n1\tThe pier fell.\n", "tsv"),
        ("ref\tbody\n1\tThe pier fell.\n2\tBoats sank.\n".encode("utf-16"), "tsv"),
        ("1\tstorm\tThe pier fell.\n2\tstorm\tBoats sank.\n", "tsv"),
    ],
)
def test_a_table_in_a_text_file_is_refused_with_the_flag(tmp_path, content, kind):
    assert f"pass --format {kind}," in only_reason(tmp_path / "a.txt", content)
    assert "pier" in only_document(tmp_path / "a.txt", content, format="text").text


@pytest.mark.parametrize(
    "marks", [("", ""), ("1.", "2."), ("•", "•"), ("DANA:", "JO:"), ("1.1", "1.2")]
)
def test_tabs_before_paragraphs_make_no_table(tmp_path, marks):
    text = f"{marks[0]}\tThe pier fell.\n{marks[1]}\tBoats sank.\n"
    assert "Boats sank." in only_document(tmp_path / "a.txt", text).text


def test_a_text_file_imports_no_other_formats_library(tmp_path):
    script = (
        "import sys; from treepress.transforms.readers import reading\n"
        "from treepress.transforms.readers.sources import listing, options\n"
        "(part,) = listing.list_parts([sys.argv[1]], settings := options.ReadOptions())\n"
        "print(*reading.read_part(part, settings), *sys.modules)"
    )
    command = [sys.executable, "-c", script, save(tmp_path / "a.txt", CLEAN)]
    printed = set(subprocess.check_output(command, text=True).split())
    assert "fishermen.\\n\\nNorthline" in printed
    assert not printed & {"lxml", "feedparser", "warcio", "markdown_it", "trafilatura", "pdfminer"}


def test_a_word_broken_by_the_hyphen_that_groff_prints(tmp_path):
    text = "The council said that the old govern\u2010\nment had shut the library in June.\n"
    assert "old government had" in only_document(tmp_path / "a.txt", text).text
