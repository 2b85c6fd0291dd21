import datetime
import io
import sys
from pathlib import Path

import docx
import fpdf
import pytest
from reading_files import kinds, only_document, only_reason, read, save

TITLE = "Storm closes harbour"
BODY = [
    "A powerful storm closed the harbour on Sunday night and cut power to 12,000 homes along the "
    "coast, the coast guard said. Winds tore the roof off the café & wrecked the pier.",
    "Lifeboat crews rescued nine fishermen from a trawler that had lost its engine.",
]
EXPECTED = (TITLE, datetime.date(2025, 3, 3), "\n\n".join(BODY))
MARKED = BODY[0].replace("&", "&amp;").replace("the harbour", 'the <a href="/h">harbour</a>\n')
PAGE = f"""<!DOCTYPE html>
<html><head><meta charset="utf-8"><title>{TITLE} | Kelmouth Post</title>
<meta property="article:published_time" content="2025-03-03T08:00:00Z">
<script>track("The reader came.");</script><style>p {{ margin: 0 }}</style></head>
<body><div class="cookie-banner"><p>We use cookies to improve your visit.</p></div>
<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>
<article><h1>{TITLE}</h1>
<figure><img src="a.jpg"><figcaption>Waves break over the pier.</figcaption></figure>
<p>{MARKED}</p><aside><p>Read more about the weather.</p></aside><p>{BODY[1]}</p></article>
<div id="comments"><p>What a terrible night that was for all of us.</p></div>
<footer><p>Copyright 2019 Kelmouth Post.</p></footer></body></html>"""
PAGES = {
    "clean.html": PAGE,
    "crlf.HTM": PAGE.replace("\n", "\r\n"),
    "windows.html": PAGE.replace("utf-8", "windows-1252").encode("cp1252"),
    "undeclared.html": PAGE.replace('<meta charset="utf-8">', "").encode("cp1252"),
    "wide.html": PAGE.encode("utf-16"),
    "entities.html": PAGE.encode("ascii", "xmlcharrefreplace"),
    "prolog.xhtml": '<?xml version="1.0" encoding="utf-8"?>\n' + PAGE,
    "no suffix": PAGE,
    "divs.html": PAGE.replace("<article>", "<div class=story>").replace("</article>", "</div>"),
}
NOTES = {
    "front matter": f"---\ntitle: {TITLE}\ndate: 2025-03-03\ntags: [sea]\n---\n# {TITLE}\n",
    "heading": f"# {TITLE}\n*March 3, 2025*\n\n",
    "underlined": f"{TITLE}\n===\n\n2025-03-03\n\n![The pier](a.jpg)\n\n",
}


def fields(document):
    return document.title, document.date, document.text


@pytest.mark.parametrize("name", PAGES)
def test_a_saved_page_gives_its_article_alone(tmp_path, name):
    assert fields(only_document(tmp_path / name, PAGES[name])) == EXPECTED


@pytest.mark.parametrize("page", ["<p>The pier fell.</p>", "The pier fell.", "<div>The pier fell."])
def test_a_scrap_of_html_is_read(tmp_path, page):
    assert only_document(tmp_path / "a.html", page).text == "The pier fell."


def test_no_word_is_lost_from_inside_a_sentence(tmp_path):
    page = """<article><p>On <time>Sunday</time>, <button>the mayor</button> said <q>no</q> as
    shares <em><span class="share-price">rose</span></em> by <del>5</del> 10<sup>6</sup> euros<sup>
    <a href="#n">[1]</a></sup> in <a class="related" href="/t">town</a>.</p></article>"""
    assert only_document(tmp_path / "a.html", page).text == (
        "On Sunday, the mayor said “no” as shares rose by 10⁶ euros in town."
    )


def test_a_page_laid_out_as_a_table(tmp_path):
    lines = "<br><br>".join([f"<b>{TITLE}</b>", "March 3, 2025", MARKED, BODY[1]])
    page = f"""<html><head><title>{TITLE} - Post</title></head><body><table><tr>
    <td><ul class="menu"><li><a href="/">Home</a></ul><td>{lines}</table></body></html>"""
    assert fields(only_document(tmp_path / "a.html", page)) == EXPECTED


def test_a_page_with_no_article_is_rejected(tmp_path):
    page = "<html><body><nav><a href=/>Home</a></nav><script>draw()</script></body></html>"
    assert "no prose" in only_reason(tmp_path / "a.html", page)
    assert "nested too deeply" in only_reason(tmp_path / "a.html", "<div>" * 5000 + BODY[0])


@pytest.mark.parametrize("head", NOTES)
def test_markdown_gives_its_blocks(tmp_path, head):
    first = BODY[0].replace("the harbour ", "the [*harbour*](http://a.example)\n")
    notes = f"{NOTES[head]}{first}\n\n```\nx = 1\n```\n\n|a|b|\n|-|-|\n|1|2|\n\n> - {BODY[1]}\n"
    found = only_document(tmp_path / "a.md", notes)
    assert fields(found)[:2] == EXPECTED[:2]
    assert kinds(found) == [
        ("paragraph", BODY[0]),
        ("code", "```\nx = 1\n```"),
        ("table", "|a|b|\n|-|-|\n|1|2|"),
        ("item", BODY[1]),
    ]


def test_both_shapes_of_newswire():
    old, new = read(Path(__file__).with_name("newswire"))[0]
    assert fields(old) == (
        None,
        datetime.date(1999, 3, 12),
        "A storm closed the harbour on Friday and left 4,000 homes without power, the coast guard "
        'said. Officials called the damage "the worst in a decade" and asked Port & Rail Co. to '
        "suspend its ferries.\n\nRepairs are expected to take a week.",
    )
    assert fields(new) == (
        "Harbour reopens after storm",
        datetime.date(2006, 4, 12),
        "The harbour reopened on Wednesday, six days after a storm wrecked its main pier.\n\n"
        "Ferries will run to a reduced timetable until May.",
    )


def test_a_newswire_file_may_hold_many_documents(tmp_path):
    wire = """<DOC><DOCNO> AP880911-0016 </DOCNO><HEAD>Pier Falls</HEAD><BYLINE>By Staff</BYLINE>
<TEXT>
   The pier fell &UR; _ all of it &LR; _ on Sunday.
<ANNOTATION>(STORY CAN END HERE)</ANNOTATION>
</TEXT><TEXT>
   R&D at AT&AMP;T stopped; 3 < 4.
</TEXT></DOC>
<DOC><DOCNO>LA091589-0001</DOCNO><HEADLINE><P>NO FERRIES</P></HEADLINE><TEXT><P>``It's `gone,'''
he said.</P></TEXT></DOC>
<DOC><DOCNO>FT923-5089</DOCNO><DATE>920818
</DATE><TEXT>It reopened.</TEXT></DOC>
<DOC id="empty"><TEXT></TEXT></DOC>"""
    documents, (reject,) = read(save(tmp_path / "wire.sgml", wire))
    assert [(d.doc_id, d.title, str(d.date), d.text) for d in documents] == [
        (
            "AP880911-0016",
            "Pier Falls",
            "1988-09-11",
            "The pier fell — all of it — on Sunday.\n\nR&D at AT&T stopped; 3 < 4.",
        ),
        ("LA091589-0001", "NO FERRIES", "1989-09-15", "\"It's 'gone,'\" he said."),
        ("FT923-5089", None, "1992-08-18", "It reopened."),
    ]
    assert reject.doc_id == "empty"


def test_a_word_file(tmp_path):
    document = docx.Document()
    document.add_heading(TITLE, 0)
    document.add_paragraph("3 March 2025")
    document.add_paragraph(BODY[0])
    document.add_paragraph("Waves break over the pier.", "Caption")
    document.add_table(1, 1).cell(0, 0).text = "12"
    document.add_paragraph(BODY[1])
    document.save(data := io.BytesIO())
    text = "\n\n".join([BODY[0], "Waves break over the pier.", "12", BODY[1]])
    assert fields(only_document(tmp_path / "a.docx", data.getvalue())) == (*EXPECTED[:2], text)


def pdf_of(pages):
    pdf = fpdf.FPDF()
    pdf.set_auto_page_break(False)
    pdf.set_font("helvetica")
    for number, paragraphs in enumerate(pages, 1):
        pdf.add_page()
        pdf.text(10, 10, f"Kelmouth Post, page {number}")
        pdf.set_y(50)
        for paragraph in paragraphs:
            pdf.multi_cell(120, 5, paragraph, align="L")
            pdf.ln(8)
    return bytes(pdf.output())


def test_a_pdf_loses_its_running_heads_and_its_sentences_cross_pages(tmp_path):
    cut = BODY[1].index("from")
    first = BODY[0].replace("powerful", "power-\nful")
    pdf = pdf_of([[TITLE, "March 3, 2025", first, BODY[1][:cut]], [BODY[1][cut:]]])
    assert fields(only_document(tmp_path / "a.pdf", pdf)) == EXPECTED


def test_unreadable_office_files_say_why(tmp_path, monkeypatch):
    blank = fpdf.FPDF()
    blank.add_page()
    assert "OCR" in only_reason(tmp_path / "a.pdf", bytes(blank.output()))
    assert "not a readable PDF" in only_reason(tmp_path / "a.pdf", "It shut.")
    assert "not a readable DOCX" in only_reason(tmp_path / "a.docx", "It shut.")
    monkeypatch.setitem(sys.modules, "pdfminer.pdfdocument", None)
    assert "treepress[documents]" in only_reason(tmp_path / "a.pdf", "It shut.")


@pytest.mark.parametrize(
    ("label", "saved", "name"),
    [
        ("iso-8859-2", "iso-8859-2", "Wałęsa"),
        ("windows-1250", "cp1250", "Dvořák"),
        ("ISO-8859-9", "iso-8859-9", "Erdoğan"),
        ("Shift_JIS", "shift_jis", "“Sato”"),
        ("iso-8859-2", "utf-8", "Wałęsa"),
        ("iso-8859-1", "cp1252", "“Muñoz’s €5 man”"),
        ("utf-16", "cp1252", "Muñoz"),
        ("klingon", "cp1252", "Muñoz"),
        ("hex", "cp1252", "Muñoz"),
    ],
)
def test_a_page_is_read_in_the_encoding_that_it_declares_unless_that_is_stale(
    tmp_path, label, saved, name
):
    text = f"Mayor {name} said on Monday that the town would rebuild the pier."
    meta = f'<meta http-equiv="Content-Type" content="text/html; charset={label}">'
    page = f"<html><head>{meta}</head><body><p>{text}</p></body></html>"
    assert only_document(tmp_path / "a.html", page.encode(saved)).text == text


def test_markdown_keeps_indented_prose_and_headings_and_loses_footnote_marks(tmp_path):
    notes = (
        "The pier fell.[^1] It was old.[^lost]\n\n\tBoats sank in the *harbour*\n\tthat night.\n\n"
        "## What next\n\n\tfor boat in fleet:\n\t\tboat.sink()\n\nUse `[^a-z]` here.\n\n"
        "[^1]: Ibid.\n"
    )
    assert only_document(tmp_path / "a.md", notes).text.split("\n\n") == [
        "The pier fell. It was old.",
        "Boats sank in the harbour that night.",
        "What next",
        "for boat in fleet:\n\tboat.sink()",
        "Use [^a-z] here.",
        "Ibid.",
    ]


@pytest.mark.parametrize(
    "source",
    [
        "\tThe pier was shut on Monday.[^1]",
        "\tThe [pier](https://a.example/pier?a=1) was shut on Monday.",
        "> [!NOTE]\n> The pier was shut on Monday.",
    ],
)
def test_markdown_as_site_generators_take_it(tmp_path, source):
    head = '+++\ntitle = "Storm"\ndate = 2025-03-04T10:00:00Z\ndraft = false\n+++\n'
    found = only_document(tmp_path / "a.md", f"{head}\n{source}\n")
    assert (found.title, str(found.date)) == ("Storm", "2025-03-04")
    assert found.text == "The pier was shut on Monday."


def test_newswire_keeps_the_tables_and_captions_in_its_text(tmp_path):
    wire = """<DOC><GRAPHIC>Photo, the pier</GRAPHIC><TEXT><P>Fares rose.</P><TABLE><TABLEROW>
<TABLECELL>Adult</TABLECELL><TABLECELL>$5</TABLECELL></TABLEROW></TABLE>
<CAPTION>The ferry sails.</CAPTION><P>Fewer sailed.</P></TEXT></DOC>"""
    assert kinds(only_document(tmp_path / "a.sgml", wire)) == [
        ("paragraph", "Fares rose."),
        ("table", "| Adult | $5 |"),
        ("caption", "The ferry sails."),
        ("paragraph", "Fewer sailed."),
    ]
